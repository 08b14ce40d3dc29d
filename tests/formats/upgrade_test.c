/* An upgraded effect is played beside the file that it came from, and must draw the same. */
#include "base/memory.h"
#include "formats/playing.h"

#include <stdlib.h>

/* No life or delay is a whole number of these, so rounding never decides a frame. */
#define ODD_STEP_MS 41.0137f
enum { COMPARED_STEPS = 60 };

typedef struct comparison {
    player player;
    const char *fault;
    int files, drawn, faults;
} comparison;

static void expect(comparison *c, bool holds, const char *what) {
    if (!holds && !c->fault) c->fault = what;
}

static bool is_near(float a, float b) {
    return a == b || (isnan(a) && isnan(b)) || fabsf(a - b) <= 3e-3f * (1 + fabsf(a));
}

static bool are_near(ct_vec3 a, ct_vec3 b) {
    return is_near(a.x, b.x) && is_near(a.y, b.y) && is_near(a.z, b.z);
}

static bool are_alike(ct_color a, ct_color b) {
    return abs(a.r - b.r) <= 2 && abs(a.g - b.g) <= 2 && abs(a.b - b.b) <= 2 && abs(a.a - b.a) <= 2;
}

/* What is nearly clear may be drawn or left out. */
static int next_seen(const ct_draw_list *list, int quad, int faintest) {
    while (quad < list->quad_count && list->quads[quad].color.a < faintest) quad++;
    return quad;
}

static bool quads_match(const ct_quad *a, const ct_quad *b) {
    return are_near(a->center, b->center) && are_near(a->right, b->right) &&
           are_near(a->down, b->down) && is_near(a->u0, b->u0) && is_near(a->v1, b->v1) &&
           are_alike(a->color, b->color);
}

static void compare_quads(comparison *c, const ct_draw_list *a, const ct_draw_list *b) {
    enum { FAINT = 8 };
    int i = 0, j = 0;
    while (i < a->quad_count && j < b->quad_count && !c->fault) {
        if (quads_match(&a->quads[i], &b->quads[j])) {
            i++, j++;
        } else if (a->quads[i].color.a < FAINT) {
            i++;
        } else {
            expect(c, b->quads[j++].color.a < FAINT, "a quad");
        }
    }
    expect(c, next_seen(a, i, FAINT) == a->quad_count && next_seen(b, j, FAINT) == b->quad_count,
           "the number of quads");
}

static void compare_pictures(comparison *c, const ct_draw_list *a, const ct_draw_list *b) {
    c->drawn += a->quad_count + a->vertex_count + a->light_count + a->handover_count;
    compare_quads(c, a, b);
    expect(c, a->vertex_count == b->vertex_count, "the number of vertices");
    for (int i = 0; i < a->vertex_count && !c->fault; i++) {
        const ct_vertex *u = &a->vertices[i], *v = &b->vertices[i];
        expect(c, are_near(u->position, v->position) && is_near(u->u, v->u), "a vertex");
        expect(c, are_alike(u->color, v->color), "a vertex's colour");
    }
    for (int i = 0; a->quad_count == b->quad_count && i < a->batch_count && !c->fault; i++) {
        const ct_material *m = &a->batches[i].material, *n = &b->batches[i].material;
        expect(c,
               i < b->batch_count && strcmp(m->texture, n->texture) == 0 && m->pass == n->pass &&
                   m->blend.source == n->blend.source &&
                   m->blend.destination == n->blend.destination,
               "a material");
    }
    expect(c, a->light_count == b->light_count, "the number of lights");
    for (int i = 0; i < a->light_count && !c->fault; i++) {
        const ct_light *l = &a->lights[i], *m = &b->lights[i];
        expect(c, are_near(l->position, m->position) && is_near(l->range, m->range), "a light");
    }
    expect(c, a->handover_count == b->handover_count, "the number of handovers");
    for (int i = 0; i < a->handover_count && !c->fault; i++) {
        const ct_handover *h = &a->handovers[i], *k = &b->handovers[i];
        expect(c,
               are_near(h->transform.origin, k->transform.origin) &&
                   are_near(h->transform.x, k->transform.x) && are_alike(h->color, k->color),
               "a handover");
    }
}

static void count_start(int *starts, ct_world *world) {
    ct_sounds sounds = ct_world_sounds(world);
    for (int i = 0; i < sounds.count; i++) *starts += sounds.items[i].action == CT_VOICE_START;
}

/* It moves and turns over a slope, is scaled, and fades. Returns the step that differs, or -1. */
static int play_both(comparison *c, const ct_effect *const effects[2]) {
    ct_world *worlds[2];
    ct_instance instances[2];
    int step = 0, starts[2] = {0};
    for (int i = 0; i < 2; i++) {
        worlds[i] = ct_world_create(&(ct_world_def){.seed = 5, .ground = {slope}}, NULL);
        ct_world_set_view(worlds[i], &(ct_view){{1, 2, -8}, .forward = {0, -0.1f, 1}});
        ct_actor owner = ct_actor_create(worlds[i], &(ct_actor_def){.rig = c->player.mage});
        instances[i] = ct_effect_start(
            worlds[i], &(ct_instance_def){effects[i], .owner = owner, .scale = 1.3f}, NULL);
    }
    for (; step < COMPARED_STEPS && !c->fault; step++) {
        for (int i = 0; i < 2; i++) {
            ct_vec3 at = {0.05f * (float)step, 0.02f * (float)step, 0};
            ct_instance_move(worlds[i], instances[i], at, turn_at(step));
            if (step == 45) ct_instance_fade_out(worlds[i], instances[i], 500, 0);
            ct_world_step(worlds[i], ODD_STEP_MS);
            count_start(&starts[i], worlds[i]);
        }
        compare_pictures(c, ct_world_draw_list(worlds[0]), ct_world_draw_list(worlds[1]));
        expect(c, starts[0] == starts[1], "the number of sounds");
    }
    for (int i = 0; i < 2; i++) ct_world_destroy(worlds[i]);
    return c->fault ? step - 1 : -1;
}

static ct_buffer upgraded_text(ct_assets *assets, const char *name) {
    ct_file file = {0};
    assert_int_equal(ct_assets_open_file(assets, name, &file, NULL), CT_OK);
    ct_document *older = ct_document_read(file.bytes, file.size, name, NULL, NULL);
    ct_document *newer = ct_document_upgrade(older, NULL, NULL);
    ct_buffer text = written(newer, "a.json");
    ct_document_destroy(newer);
    ct_document_destroy(older);
    ct_assets_close_file(assets, &file);

    warning_log log = {""};
    ct_document_destroy(read_logged(name, text.bytes, &log));
    assert_string_equal(log.text, "");
    return text;
}

static void compare_file(comparison *c, const char *name) {
    player *p = &c->player;
    const ct_effect *effects[2] = {ct_assets_effect(p->assets, name, NULL)};
    if (!effects[0]) return;
    ct_buffer text = upgraded_text(p->assets, name);
    char probe[64];
    snprintf(probe, sizeof probe, "gfx/probe%d.effect.json", c->files++);
    p->text = text.bytes;
    ct_error error = {0};
    effects[1] = ct_assets_effect(p->assets, probe, &error);
    assert_string_equal(error.message, "");
    c->fault = NULL;
    expect(c, ct_effect_duration_ms(effects[0]) == ct_effect_duration_ms(effects[1]), "duration");
    int step = play_both(c, effects);
    if (c->fault) print_error("%s: %s differs in step %d\n", name, c->fault, step);
    c->faults += c->fault != NULL;
    p->text = "";
    ct_buffer_free(&text);
}

typedef struct file_names {
    char *items[1024];
    int count;
} file_names;

static void note_effect(void *user, const char *name) {
    file_names *names = user;
    if (ct_document_kind_of_name(name) != CT_DOCUMENT_EFFECT) return;
    assert_true(names->count < CT_COUNT_OF(names->items));
    size_t size = strlen(name) + 1;
    names->items[names->count++] = memcpy(malloc(size), name, size);
}

static void compare_folder(const char *folder) {
    comparison c = {0};
    file_names names = {0};
    open_player(&c.player);
    assert_int_equal(ct_assets_mount(c.player.assets, folder, NULL), CT_OK);
    ct_assets_list(c.player.assets, folder, note_effect, &names, NULL);
    for (int i = 0; i < names.count; i++) {
        compare_file(&c, names.items[i]);
        free(names.items[i]);
    }
    ct_assets_destroy(c.player.assets);
    assert_int_equal(c.faults, 0);
    assert_true(c.files > names.count / 2 && c.drawn > 0);
}

TEST(the_starter_library_and_the_samples_play_the_same) {
    compare_folder(CANTRIP_SOURCE_DIR "/tests/stored/version_1/starter");
}

TEST(the_corpus_plays_the_same) {
    compare_folder(corpus_path("game"));
    compare_folder(corpus_path("original/inputs"));
}

static ct_document *upgrade_text(const char *text) {
    ct_document *older = read_text("a.effect.json", text);
    ct_document *newer = ct_document_upgrade(older, NULL, NULL);
    ct_document_destroy(older);
    return newer;
}

TEST(a_still_key_point_and_its_ramp_become_the_elements_own) {
    ct_document *document = upgrade_text(
        "{'elements': [{'type': 'sprite', 'position': [1, 2, 3], 'start_ms': 40, 'duration_ms': "
        "500, 'controllers': [{'type': 'scale_ramp', 'scale': 2, 'scale_steps': [{'scale': 3, "
        "'span_ms': 500}]}]}]}");
    const ct_element_def *element = ct_document_effect(document)->elements;
    assert_int_equal(element->module_count, 0);
    assert_true(element->position.y == 2 && element->spawn.delay_ms == 40);
    assert_true(element->life_ms.max == 500);
    const ct_curve *curve = &element->size.curve;
    assert_true(curve->over == CT_OVER_LIFE && curve->keys[1].at == 1 && curve->keys[1].value == 3);
    ct_document_destroy(document);
}

TEST(a_carrier_goes_unless_it_cuts_its_particles_short) {
    ct_document *document =
        upgrade_text("{'elements': [{'type': 'point_emitter', 'burst': 5, 'life_ms': 900},"
                     "{'type': 'point_emitter', 'burst': 5, 'life_ms': 900, 'duration_ms': 400}]}");
    const ct_element_def *elements = ct_document_effect(document)->elements;
    assert_true(elements[0].child_count == 0 && elements[0].spawn.burst.max == 5);
    assert_true(elements[1].child_count == 1 && elements[1].life_ms.max == 400);
    ct_document_destroy(document);
}

TEST(leaders_followers_and_a_games_trails_keep_their_keyframes) {
    ct_document *document = upgrade_text(
        "{'angelica_version': 103, 'elements': [{'type': 'sprite', 'name': 'a'}, {'type': "
        "'sprite', 'follow': 'a'}, {'type': 'trail', 'name': 'sword'}]}");
    const ct_element_def *elements = ct_document_effect(document)->elements;
    for (int i = 0; i < 3; i++) assert_int_equal(elements[i].modules->type, CT_MODULE_KEYFRAMES);
    ct_document_destroy(document);
}

RUN_TESTS(cmocka_unit_test(the_starter_library_and_the_samples_play_the_same),
          cmocka_unit_test(the_corpus_plays_the_same),
          cmocka_unit_test(a_still_key_point_and_its_ramp_become_the_elements_own),
          cmocka_unit_test(a_carrier_goes_unless_it_cuts_its_particles_short),
          cmocka_unit_test(leaders_followers_and_a_games_trails_keep_their_keyframes))
