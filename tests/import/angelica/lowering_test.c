/* Whatever Angelica's records can hold must also pass the tables of the definition that they are
 * lowered to, and last as long as its key points say. */
#include "import/angelica/gfx_stage.h"

#include "base/memory.h"
#include "import/angelica/fields/effect_meaning.h"
#include "import/angelica/fields/tables.h"

#include <float.h>
#include <limits.h>
#include <string.h>

enum { TRIALS = 3000, MOST_ITEMS = 4 };

typedef struct filler {
    ct_random random;
    ct_arena *arena;
    float wild_share;     /* of the numbers; the rest keep their defaults */
    const ct_field *full; /* the list that is to be as long as it may, once */
} filler;

static int below(filler *f, int bound) {
    return (int)ct_random_below(&f->random, (uint32_t)bound);
}

static double wild_number(filler *f, const ct_field *field) {
    if (field->type == CT_FIELD_BOOL) return below(f, 2);
    if (field->choices) {
        int count = 1;
        while (field->choices[count].name) count++;
        return field->choices[below(f, count)].value;
    }
    const double numbers[] = {0,        1,       -1,       2,          -2,         0.3,
                              170,      1e-40,   1e7,      INT_MAX,    INT_MIN,    FLT_MAX,
                              -FLT_MAX, DBL_MAX, -DBL_MAX, field->low, field->high};
    double number = numbers[below(f, CT_COUNT_OF(numbers))];
    return field->type == CT_FIELD_INT ? trunc(number) : number;
}

static void fill(filler *f, const ct_record *record, char *value, uint32_t variant);

static void *fill_items(filler *f, const ct_record *record, int count) {
    char *items = ct_arena_allocate(f->arena, (size_t)count, record->size);
    assert_non_null(items);
    for (int i = 0; i < count; i++) {
        char *item = items + (size_t)i * record->size;
        int selector = record->fields->selects ? (int)wild_number(f, record->fields) : 0;
        ct_record_reset(record, item, selector);
        fill(f, record, item, CT_EVERY_VARIANT);
    }
    return items;
}

static void fill_field(filler *f, const ct_field *field, char *owner, uint32_t variant) {
    static const char *const names[] = {"", "a", "b", "A3DGFXModelProxy_ModelTickSpeed"};
    char *at = owner + field->offset;
    if (field->type == CT_FIELD_GROUP) {
        fill(f, field->record, at, variant);
    } else if (field->type == CT_FIELD_LIST) {
        int count = field == f->full ? (int)field->high : below(f, MOST_ITEMS);
        if (field == f->full) f->full = NULL;
        ct_field_set_list(field, owner, fill_items(f, field->record, count), count);
    } else if (field->type == CT_FIELD_TEXT) {
        *(const char **)at = names[below(f, CT_COUNT_OF(names))];
    } else if (field->type != CT_FIELD_COLOR) {
        for (int i = 0; i < field->width; i++, at += ct_field_size(field)) {
            double number = wild_number(f, field);
            if (ct_random_unit(&f->random) < f->wild_share && ct_field_allows(field, number))
                ct_field_set_number(field, at, number);
        }
    }
}

/* Lists whose lengths depend on each other would hardly ever fit by chance. */
static void make_fit(filler *f, const ct_record *record, void *value) {
    if (record == &ct_gfx_grid_record) {
        static const ct_grid_vertex vertices[9];
        ct_gfx_grid *grid = value;
        grid->columns = below(f, 4), grid->rows = below(f, 4);
        grid->vertices = vertices, grid->vertex_count = grid->columns * grid->rows;
        for (int i = 0; i < grid->key_count; i++)
            ((ct_grid_key *)grid->keys)[i] =
                (ct_grid_key){grid->keys[i].time_ms, vertices, grid->vertex_count};
    } else if (strcmp(record->name ? record->name : "", "float_curve") == 0) {
        ct_gfx_float_curve *curve = value;
        curve->value_count = curve->span_count + 1;
        curve->values = fill_items(f, &ct_point_record, curve->value_count);
    } else if (record == &ct_gfx_emitter_record) {
        ct_shape_mesh *mesh = &((ct_gfx_emitter *)value)->mesh;
        mesh->corner_count -= mesh->corner_count % 3;
    }
}

static void fill(filler *f, const ct_record *record, char *value, uint32_t variant) {
    variant = ct_record_variant(record, value, variant);
    for (const ct_field *field = record->fields; field < record->fields + record->field_count;
         field++) {
        if (ct_field_applies(field, variant) && !field->alias && !field->selects &&
            field->type != CT_FIELD_CONSTANT)
            fill_field(f, field, value, variant);
    }
    make_fit(f, record, value);
}

static double duration_of(const ct_gfx_effect *gfx) {
    double longest = 0;
    for (const ct_gfx_element *e = gfx->elements; e < gfx->elements + gfx->element_count; e++) {
        if (ct_gfx_element_is_dummy(gfx, e) || e->repeats == 0) continue;
        double pass_ms = 0;
        for (int i = 0; i < e->key_point_count; i++)
            pass_ms += e->key_points[i].span_ms < 0 ? INFINITY : (double)e->key_points[i].span_ms;
        if (e->repeats < 0 || isinf(pass_ms)) return CT_ENDLESS;
        longest = fmax(longest, e->start_ms + e->repeats * pass_ms +
                                    (e->repeats - 1) * fmax(e->repeat_delay_ms, 0));
    }
    if (longest == 0) return 0;
    return gfx->speed > 0 ? fmax(longest / gfx->speed - fmax(gfx->skip_ms, 0), 0) : CT_ENDLESS;
}

/* Returns whether `full` was met. */
static bool try_seed(int seed, const ct_field *full) {
    ct_definition *home = ct_definition_create(CT_DEFINES_EFFECT, sizeof *home, NULL);
    filler f = {ct_random_seed((uint64_t)seed, 0), &home->arena, seed % 2 ? 0.6f : 0.1f, full};
    const ct_gfx_effect *gfx = fill_items(&f, &ct_gfx_effect_record, 1);
    ct_gfx_effect checked;
    ct_error error = {0};
    if (ct_record_adopt(&ct_gfx_effect_record, gfx, &checked, home, &error) != CT_OK)
        fail_msg("seed %d makes bad records: %s", seed, error.message);
    if (!full || !f.full) {
        const ct_effect *effect = ct_gfx_effect_create(gfx, NULL, &error);
        if (!effect) fail_msg("seed %d: %s", seed, error.message);
        if (ct_effect_duration_ms(effect) != duration_of(&checked))
            fail_msg("seed %d lasts %.17g ms, not %.17g", seed, ct_effect_duration_ms(effect),
                     duration_of(&checked));
        ct_effect_release(effect);
    }
    ct_definition_release(home);
    return !f.full;
}

TEST(any_records_with_extreme_numbers_are_lowered_and_keep_their_duration) {
    for (int seed = 0; seed < TRIALS; seed++) try_seed(seed, NULL);
}

/* Vertices and values follow other fields, and a mesh's limit is the definition's own. */
static void try_lists(const ct_record *record) {
    for (const ct_field *field = record->fields; field < record->fields + record->field_count;
         field++) {
        if (!field->record || field->alias) continue;
        try_lists(field->record);
        if (field->type != CT_FIELD_LIST || field->high > MOST_POINTS) continue;
        int seed = 0;
        while (!try_seed(seed, field)) assert_true(++seed < TRIALS);
    }
}

TEST(each_list_is_lowered_at_its_greatest_length) {
    try_lists(&ct_gfx_effect_record);
}

TEST(a_speed_track_of_any_length_and_order_plays_as_it_is_sampled) {
    static ct_gfx_track_key keys[MOST_POINTS];
    ct_random random = ct_random_seed(1, 0);
    for (int i = 0; i < MOST_POINTS; i++)
        keys[i] =
            (ct_gfx_track_key){10 * (int)ct_random_below(&random, 900), ct_random_unit(&random)};
    const ct_gfx_track_channel channel = {1, keys, MOST_POINTS};
    ct_gfx_element proxy = gfx_element_of(CT_GFX_MODEL_PROXY);
    proxy.tracks = &(ct_gfx_track){
        .name = "A3DGFXModelProxy_ModelTickSpeed", .channels = &channel, .channel_count = 1};
    proxy.track_count = 1;
    effect_stage stage = stage_gfx_element(&proxy, 123);
    for (int now_ms = 97; now_ms < 9500; now_ms += 97)
        assert_near(stage_run(&stage, 1, 97)->handovers->owner_speed,
                    ct_gfx_track_sample(&channel, now_ms), 1e-3);
    stage_close(&stage);
}

RUN_TESTS(cmocka_unit_test(any_records_with_extreme_numbers_are_lowered_and_keep_their_duration),
          cmocka_unit_test(each_list_is_lowered_at_its_greatest_length),
          cmocka_unit_test(a_speed_track_of_any_length_and_order_plays_as_it_is_sampled))
