#include "stored/picture.h"

#include "support/check.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define STEP_MS (1000.0 / 60)
#define SPEED_M_PER_S 6

/* At these ages no round span of a timeline begins or ends. */
static const int WATCHED_STEPS[] = {4, 11, 22, 41, 67, 113};
enum { WATCHED_COUNT = sizeof WATCHED_STEPS / sizeof *WATCHED_STEPS, LAST_STEP = 240 };

/* One seed's sums are kept in `mean` while it plays, and those over seeds in a second picture. */
static picture_row *row_of(picture *taken, const char *key) {
    picture_row *row = (picture_row *)picture_find(taken, key);
    if (row) return row;
    assert_true(taken->row_count < PICTURE_MOST_ROWS);
    row = memset(&taken->rows[taken->row_count++], 0, sizeof *row);
    snprintf(row->key, sizeof row->key, "%s", key);
    return row;
}

const picture_row *picture_find(const picture *taken, const char *key) {
    for (int i = 0; i < taken->row_count; i++) {
        if (strcmp(taken->rows[i].key, key) == 0) return &taken->rows[i];
    }
    return NULL;
}

static const char *file_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

static double *sums_of(picture *run, const char *when, const char *what) {
    char key[2 * PICTURE_KEY_SIZE];
    snprintf(key, sizeof key, "%s:%s", when, what);
    assert_true(strlen(key) < PICTURE_KEY_SIZE);
    return row_of(run, key)->mean;
}

static void add_vector(double *sums, ct_vec3 v, double weight) {
    sums[0] += weight * v.x;
    sums[1] += weight * v.y;
    sums[2] += weight * v.z;
}

static void add_squares(double *sums, ct_vec3 v, double weight) {
    sums[0] += weight * v.x * v.x;
    sums[1] += weight * v.y * v.y;
    sums[2] += weight * v.z * v.z;
}

static void add_color(double *sums, ct_color color, double weight) {
    add_vector(sums + MEASURE_RED, ct_vec3_of(color.r, color.g, color.b), weight);
    sums[MEASURE_ALPHA] += weight * color.a;
}

static void add_point(double *sums, ct_vec3 position, float size, ct_color color) {
    sums[MEASURE_COUNT]++;
    add_vector(sums + MEASURE_X, position, 1);
    add_squares(sums + MEASURE_EXTENT_X, position, 1);
    sums[MEASURE_SIZE] += size;
    add_color(sums, color, 1);
}

/* Over a triangle, the mean of x^2 is (a^2 + b^2 + c^2 + (a + b + c)^2) / 12. */
static void add_triangle(double *sums, const ct_vertex corners[3]) {
    const double weight = 0.5;
    ct_vec3 total = {0}, edges[3];
    float longest = 0;
    for (int i = 0; i < 3; i++) {
        edges[i] = ct_vec3_sub(corners[(i + 1) % 3].position, corners[i].position);
        longest = ct_max(longest, ct_vec3_length(edges[i]));
        total = ct_vec3_add(total, corners[i].position);
        add_squares(sums + MEASURE_EXTENT_X, corners[i].position, weight / 12);
        add_color(sums, corners[i].color, weight / 3);
        sums[MEASURE_U] += weight / 3 * corners[i].u;
        sums[MEASURE_V] += weight / 3 * corners[i].v;
    }
    sums[MEASURE_COUNT] += weight;
    add_vector(sums + MEASURE_X, total, weight / 3);
    add_squares(sums + MEASURE_EXTENT_X, total, weight / 12);
    sums[MEASURE_SIZE] += weight * sqrtf(ct_vec3_length(ct_vec3_cross(edges[0], edges[1])));
    sums[MEASURE_DIAGONAL] += weight * longest;
}

static void add_batch(picture *run, const char *when, const ct_draw_list *list,
                      const ct_batch *batch) {
    const ct_material *material = &batch->material;
    char what[PICTURE_KEY_SIZE];
    snprintf(what, sizeof what, "%s:%d,%d:%d", file_name(material->texture),
             (int)material->blend.source, (int)material->blend.destination, (int)material->pass);
    double *sums = sums_of(run, when, what);
    bool quads = batch->geometry == CT_GEOMETRY_QUADS;
    for (int i = batch->first; i < batch->first + batch->count; i += quads ? 1 : 3) {
        ct_vertex corners[6];
        if (quads) ct_quads_expand(&list->quads[i], 1, corners);
        for (int j = 0; !quads && j < 3; j++) corners[j] = list->vertices[list->indices[i + j]];
        add_triangle(sums, corners);
        if (quads) add_triangle(sums, corners + 3);
    }
}

static void add_frame(picture *run, const char *when, const ct_draw_list *list) {
    for (int i = 0; i < list->batch_count; i++) add_batch(run, when, list, &list->batches[i]);
    for (int i = 0; i < list->light_count; i++) {
        const ct_light *light = &list->lights[i];
        add_point(sums_of(run, when, "lights"), light->position, light->range, light->diffuse);
    }
    for (int i = 0; i < list->handover_count; i++) {
        const ct_handover *handed = &list->handovers[i];
        add_point(sums_of(run, when, "handovers"), handed->transform.origin,
                  ct_vec3_length(handed->transform.x), handed->color);
    }
}

static void add_moment(picture *run, const char *what, int step, float size) {
    double *sums = sums_of(run, "still", what);
    sums[MEASURE_COUNT]++;
    sums[MEASURE_SIZE] += size;
    sums[MEASURE_TIME_MS] += step * STEP_MS;
}

static void add_sounds_and_events(picture *run, const ct_world *world, int step) {
    ct_sounds sounds = ct_world_sounds(world);
    for (const ct_sound_command *c = sounds.items; c < sounds.items + sounds.count; c++) {
        if (c->action == CT_VOICE_START) add_moment(run, file_name(c->path), step, c->pitch);
    }
    ct_events events = ct_world_events(world);
    for (const ct_event *e = events.items; e < events.items + events.count; e++) {
        if (e->type == CT_EVENT_EFFECT_END) add_moment(run, "end", step, 0);
        if (e->type == CT_EVENT_SHAKE)
            add_moment(run, "shake", step, ct_vec3_length(e->shake.offset));
    }
}

static void play(picture *run, const ct_effect *effect, const ct_rig *rig, int seed, bool moving) {
    ct_world *world = ct_world_create(&(ct_world_def){.seed = (uint64_t)seed}, NULL);
    ct_world_set_view(world, &(ct_view){.position = {5, 3, -7}, .forward = {-5, -2, 9}});
    ct_vec3 start = {0, 1, 0}, heading = moving ? ct_vec3_of(0.6f, 0, 0.8f) : ct_vec3_of(0, 0, 1);
    ct_quat facing = ct_quat_from_axis(ct_vec3_of(0, 1, 0), ct_atan2(heading.x, heading.z));
    ct_actor owner = ct_actor_create(world, &(ct_actor_def){.rig = rig});
    ct_instance_def def = {.effect = effect, .position = start, .rotation = facing, .owner = owner};
    ct_instance instance = ct_effect_start(world, &def, NULL);
    int last_step = moving ? WATCHED_STEPS[WATCHED_COUNT - 1] : LAST_STEP;
    for (int step = 0, watched = 0; step <= last_step && ct_instance_exists(world, instance);
         step++) {
        float distance = (float)(step * STEP_MS / 1000 * SPEED_M_PER_S);
        if (moving)
            ct_instance_move(world, instance, ct_vec3_add_scaled(start, heading, distance), facing);
        ct_world_step(world, STEP_MS);
        if (!moving) add_sounds_and_events(run, world, step);
        if (watched == WATCHED_COUNT || step != WATCHED_STEPS[watched]) continue;
        char when[32];
        snprintf(when, sizeof when, "%s@%.0f", moving ? "moving" : "still", step * STEP_MS);
        add_frame(run, when, ct_world_draw_list(world));
        watched++;
    }
    ct_world_destroy(world);
}

static void add_seed(picture *taken, picture_row *run) {
    double *values = run->mean;
    if (values[MEASURE_COUNT] == 0) return;
    for (int m = MEASURE_X; m < MEASURES; m++) values[m] /= values[MEASURE_COUNT];
    for (int axis = 0; axis < 3; axis++) {
        double centre = values[MEASURE_X + axis], *extent = &values[MEASURE_EXTENT_X + axis];
        *extent = sqrt(fmax(0, *extent - centre * centre));
    }
    picture_row *row = row_of(taken, run->key);
    row->seeds++;
    for (int m = 0; m < MEASURES; m++) {
        row->mean[m] += values[m];
        row->deviation[m] += values[m] * values[m];
    }
}

void picture_take(picture *taken, const ct_effect *effect, const ct_rig *owner, int first_seed,
                  int seeds) {
    static picture run;
    taken->seeds = seeds;
    taken->row_count = 0;
    for (int seed = first_seed; seed < first_seed + seeds; seed++) {
        run.row_count = 0;
        play(&run, effect, owner, seed, false);
        play(&run, effect, owner, seed, true);
        for (int i = 0; i < run.row_count; i++) add_seed(taken, &run.rows[i]);
    }
    for (picture_row *row = taken->rows; row < taken->rows + taken->row_count; row++) {
        for (int m = 0; m < MEASURES; m++) {
            int samples = m == MEASURE_COUNT ? seeds : row->seeds;
            double mean = row->mean[m] /= samples;
            row->deviation[m] = sqrt(fmax(0, row->deviation[m] / samples - mean * mean));
        }
    }
}

static double rounded(double value) {
    return round(value * 1e4) / 1e4 + 0.0; /* and no -0 */
}

void picture_write(const picture *taken, const char *name, FILE *file) {
    fprintf(file, "%s %d %d\n", name, taken->seeds, taken->row_count);
    for (const picture_row *row = taken->rows; row < taken->rows + taken->row_count; row++) {
        fprintf(file, "%s %d", row->key, row->seeds);
        for (int m = 0; m < MEASURES; m++) {
            double deviation = rounded(row->deviation[m]);
            fprintf(file, " %.5g", rounded(row->mean[m]));
            if (deviation > 0) fprintf(file, "~%.2g", deviation);
        }
        fputc('\n', file);
    }
}

/* Copies a line's first word, and gives the rest; NULL at the end of the file. */
static char *read_line(FILE *file, char word[PICTURE_KEY_SIZE]) {
    static char line[1024];
    if (!fgets(line, sizeof line, file)) return NULL;
    int length = (int)strcspn(line, " ");
    snprintf(word, PICTURE_KEY_SIZE, "%.*s", length, line);
    return line + length;
}

bool picture_read(picture *taken, char name[PICTURE_KEY_SIZE], FILE *file) {
    char *at = read_line(file, name);
    if (!at) return false;
    taken->seeds = (int)strtol(at, &at, 10);
    taken->row_count = (int)strtol(at, &at, 10);
    assert_in_range(taken->row_count, 0, PICTURE_MOST_ROWS);
    for (picture_row *row = taken->rows; row < taken->rows + taken->row_count; row++) {
        at = read_line(file, row->key);
        if (!at) return false;
        row->seeds = (int)strtol(at, &at, 10);
        for (int m = 0; m < MEASURES; m++) {
            row->mean[m] = strtod(at, &at);
            row->deviation[m] = *at == '~' ? strtod(at + 1, &at) : 0;
        }
    }
    return true;
}
