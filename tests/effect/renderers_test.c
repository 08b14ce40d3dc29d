/* Renderers on particles that are not singles: one of each for every spark. */
#include "cantrip/element_class.h"
#include "cantrip/sound.h"

#include "support/sparks.h"

enum { SPARKS = 4 };

/* Of size 2, born 100 ms apart from 0 on, and flying along +X at 10 m/s for a second. */
static ct_element_def sparks_of(ct_renderer_type type) {
    ct_element_def element = stream_of(10, 1000);
    element.spawn.burst = ct_constant(1), element.spawn.total = SPARKS;
    element.rotation = turn_about_y(CT_PI / 2);
    element.speed = ct_constant(10), element.size = ct_constant(2);
    element.renderer = ct_renderer_default(type);
    element.renderer.offset = ct_vec3_of(0, 1, 0.25f);
    return element;
}

/* Of what a spark shows, after 500 ms. */
static ct_vec3 place_of(int spark) {
    return ct_vec3_of(5.5f - (float)spark, 2, 0);
}

static void assert_ends_empty(effect_stage *stage) {
    const ct_draw_list *list = stage_run(stage, 20, 50);
    assert_int_equal(list->batch_count + list->light_count + list->handover_count, 0);
    assert_false(ct_instance_exists(stage->world, stage->instance));
    stage_close(stage);
}

TEST(a_sprite_lies_as_its_alignment_says) {
    ct_element_def element = sparks_of(CT_RENDERER_SPRITE);
    element.spawn.total = 1;
    ct_sprite_def *sprite = &element.renderer.sprite;
    sprite->rectangle.width = 3;
    sprite->stretch_ms = 100;
    const ct_vec3 across[] = {{3, 0, 0}, {0, 0, 3}, {0, 1, 0}, {0, 3, 0}};
    const ct_vec3 top[] = {{0, 1, 0}, {0, 1, 0}, {-3.5f, 0, 0}, {1, 0, 0}};
    for (sprite->align = CT_ALIGN_SCREEN; sprite->align <= CT_ALIGN_AXIS; sprite->align++) {
        ct_quad quad = quad_after(&element, 1, 100);
        assert_vec3_near(ct_vec3_scale(quad.down, -1), top[sprite->align], 1e-3);
        assert_vec3(ct_vec3_cross(quad.right, across[sprite->align]), 0, 0, 0, 1e-3);
        assert_near(ct_vec3_length(quad.right), ct_vec3_length(across[sprite->align]), 1e-3);
    }
}

TEST(each_spark_has_a_decal_that_takes_the_renderers_rotation) {
    ct_element_def element = sparks_of(CT_RENDERER_DECAL);
    element.renderer.rotation = turn_about_y(-CT_PI / 2);
    effect_stage stage = stage_element(&element);
    const ct_draw_list *list = stage_run(&stage, 10, 50);
    assert_int_equal(list->quad_count, SPARKS);
    for (int i = 0; i < SPARKS; i++) {
        assert_vec3_near(list->quads[i].center, place_of(i), NUDGE_M);
        assert_vec3(list->quads[i].right, 1, 0, 0, 1e-5);
    }
    assert_ends_empty(&stage);
}

TEST(each_spark_has_a_light) {
    ct_element_def element = sparks_of(CT_RENDERER_LIGHT);
    element.renderer.light.type = CT_LIGHT_SPOT;
    element.color = plain_color(200, 100, 50, 255);
    effect_stage stage = stage_element(&element);
    const ct_draw_list *list = stage_run(&stage, 10, 50);
    assert_int_equal(list->light_count, SPARKS);
    for (int i = 0; i < SPARKS; i++) {
        assert_vec3_near(list->lights[i].position, place_of(i), NUDGE_M);
        assert_vec3(list->lights[i].direction, 1, 0, 0, 1e-5);
        assert_argb(list->lights[i].diffuse, 0xFFC86432);
    }
    assert_ends_empty(&stage);
}

TEST(each_spark_has_a_ring) {
    ct_element_def element = sparks_of(CT_RENDERER_RING);
    element.renderer.ring.sectors = 8;
    effect_stage stage = stage_element(&element);
    const ct_draw_list *list = stage_run(&stage, 10, 50);
    assert_int_equal(list->vertex_count, SPARKS * 18);
    for (int i = 0; i < list->vertex_count; i++) {
        ct_vec3 arm = ct_vec3_sub(list->vertices[i].position, place_of(i / 18));
        assert_near(hypotf(arm.x, arm.z), 2, NUDGE_M);
        assert_near(arm.y, i % 2 * 2, 1e-5);
    }
    assert_ends_empty(&stage);
}

TEST(each_spark_has_a_trail_as_long_as_its_samples_live) {
    ct_element_def element = sparks_of(CT_RENDERER_TRAIL);
    element.renderer.trail.sweep.life_ms = 60;
    EACH_STEP_RATE(hz) {
        if (hz < 30) continue;
        effect_stage stage = stage_element(&element);
        const ct_draw_list *list = stage_run(&stage, hz / 2, 1000.0 / hz);
        float head[SPARKS] = {0}, tail[SPARKS] = {0};
        for (const ct_vertex *v = list->vertices; v < list->vertices + list->vertex_count; v++) {
            int spark = (int)(5.6f - v->position.x);
            assert_in_range(spark, 0, SPARKS - 1);
            assert_near(fabsf(v->position.y - 2), 0.2, 1e-4);
            head[spark] = ct_max(head[spark], v->position.x);
            tail[spark] = ct_max(tail[spark], place_of(spark).x - v->position.x);
        }
        for (int i = 0; i < SPARKS; i++) {
            assert_near(head[i], place_of(i).x, NUDGE_M);
            assert_near(tail[i], 0.6, 0.17);
        }
        assert_ends_empty(&stage);
    }
}

TEST(each_spark_has_a_voice_that_follows_it_and_stops_with_it) {
    ct_element_def element = sparks_of(CT_RENDERER_SOUND);
    ct_sound_def *sound = &element.renderer.sound.sound;
    sound->paths = (const char *[]){"fizz.wav"}, sound->path_count = 1;
    sound->loop = true, sound->max_distance = 100;
    effect_stage stage = stage_element(&element);
    int actions[CT_VOICE_RELEASE + 1] = {0};
    for (int ms = 0; ms <= 1500; ms += 50) {
        ct_sounds sounds = ct_world_sounds(stage.world);
        if (ms == 500) assert_int_equal(sounds.count, SPARKS);
        for (int i = 0; i < sounds.count; i++) {
            actions[sounds.items[i].action]++;
            if (ms == 500) assert_vec3_near(sounds.items[i].position, place_of(i), NUDGE_M);
        }
        ct_world_step(stage.world, 50);
    }
    assert_int_equal(actions[CT_VOICE_START], SPARKS);
    assert_int_equal(actions[CT_VOICE_STOP], SPARKS);
    assert_ends_empty(&stage);
}

TEST(each_spark_is_handed_over_as_a_model) {
    ct_element_def element = sparks_of(CT_RENDERER_MODEL);
    element.renderer.model.path = "rock.glb";
    effect_stage stage = stage_element(&element);
    const ct_draw_list *list = stage_run(&stage, 10, 50);
    assert_int_equal(list->handover_count, SPARKS);
    for (int i = 0; i < SPARKS; i++) {
        const ct_handover *rock = &list->handovers[i];
        assert_vec3_near(rock->transform.origin, place_of(i), NUDGE_M);
        assert_vec3(rock->transform.z, 2, 0, 0, 1e-5);
        assert_near(rock->age_ms, 500 - 100 * i, 0.01);
        assert_string_equal(rock->element->renderer.model.path, "rock.glb");
    }
    assert_ends_empty(&stage);
}

TEST(each_spark_plays_an_effect_at_its_place_size_and_age) {
    ct_element_def inner = element_of(CT_RENDERER_SPRITE), element = sparks_of(CT_RENDERER_EFFECT);
    inner.speed = ct_constant(1);
    ct_effect_def def = effect_of(&inner, 1);
    const ct_effect *nested = element.renderer.effect.nested.effect = create_effect(&def);
    element.renderer.effect.speed = 3;
    element.color = plain_color(255, 255, 255, 102);
    effect_stage stage = stage_element(&element);
    ct_effect_release(nested);
    const ct_draw_list *list = stage_run(&stage, 8, 62.5);
    assert_int_equal(list->quad_count, SPARKS);
    for (int i = 0; i < SPARKS; i++) {
        assert_vec3(list->quads[i].center, place_of(i).x + 2 * 3 * (0.5f - 0.1f * (float)i), 2, 0,
                    NUDGE_M);
        assert_near(quad_size(&list->quads[i]), 2, 1e-5);
        assert_near(list->quads[i].color.a, 102, 1);
    }
    assert_ends_empty(&stage);
}

static void count_time(const ct_element_context *spark, float step_ms) {
    *(float *)spark->state += step_ms;
}

static void draw_time(const ct_element_context *spark, ct_canvas *canvas) {
    *ct_canvas_quads(canvas, 1) =
        (ct_quad){spark->transform.origin, .u0 = *(const float *)spark->state};
}

TEST(each_spark_has_its_own_state_of_a_games_class) {
    static const ct_element_class CLOCK = {"clock", sizeof(float), .update = count_time,
                                           .draw = draw_time};
    ct_element_def element = sparks_of(CT_RENDERER_CUSTOM);
    element.renderer.custom.element_class = &CLOCK;
    effect_stage stage = stage_element(&element);
    const ct_draw_list *list = stage_run(&stage, 8, 62.5);
    assert_int_equal(list->quad_count, SPARKS);
    for (int i = 0; i < SPARKS; i++) {
        assert_vec3_near(list->quads[i].center, place_of(i), NUDGE_M);
        assert_near(list->quads[i].u0, 500 - 100 * i, 0.01);
    }
    assert_ends_empty(&stage);
}

RUN_TESTS(cmocka_unit_test(a_sprite_lies_as_its_alignment_says),
          cmocka_unit_test(each_spark_has_a_decal_that_takes_the_renderers_rotation),
          cmocka_unit_test(each_spark_has_a_light), cmocka_unit_test(each_spark_has_a_ring),
          cmocka_unit_test(each_spark_has_a_trail_as_long_as_its_samples_live),
          cmocka_unit_test(each_spark_has_a_voice_that_follows_it_and_stops_with_it),
          cmocka_unit_test(each_spark_is_handed_over_as_a_model),
          cmocka_unit_test(each_spark_plays_an_effect_at_its_place_size_and_age),
          cmocka_unit_test(each_spark_has_its_own_state_of_a_games_class))
