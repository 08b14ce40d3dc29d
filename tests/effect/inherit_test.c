/* What particles take from their parents, through three levels. */
#include "support/sparks.h"

#define EACH_RULE(rule)                                                                            \
    for (ct_inheritance rule = CT_INHERIT_NEVER; (rule) <= CT_INHERIT_ALWAYS; (rule)++)

/* Over its first second the top doubles its size, and its colour falls to a half. */
static const ct_curve_key CHANGE[] = {{0, 2, {204, 204, 204, 204}},
                                      {1000, 4, {102, 102, 102, 102}}};

typedef struct line {
    ct_element_def top, middle, leaf;
} line;

static void open_line(line *l, bool by_node) {
    l->leaf = element_of(by_node ? CT_RENDERER_DECAL : CT_RENDERER_SPRITE);
    l->middle = carrier_of(&l->leaf, CT_ENDLESS);
    l->top = carrier_of(&l->middle, CT_ENDLESS);
    l->top.size.curve = l->top.color.gradient = (ct_curve){CHANGE, 2, .over = CT_OVER_AGE};
}

static float taken(ct_inheritance rule, float at_birth, float now) {
    return rule == CT_INHERIT_NEVER ? 1 : rule == CT_INHERIT_AT_BIRTH ? at_birth : now;
}

TEST(size_colour_and_alpha_pass_down_never_at_birth_or_always) {
    for (int variant = 0; variant < 4; variant++) {
        EACH_RULE(upper) EACH_RULE(lower) {
            line l;
            open_line(&l, variant & 1);
            ct_inheritance position = variant & 2 ? CT_INHERIT_ALWAYS : CT_INHERIT_AT_BIRTH;
            l.middle.inherit =
                (ct_inherit_def){position, .size = upper, .color = upper, .alpha = upper};
            l.leaf.inherit =
                (ct_inherit_def){position, .size = lower, .color = lower, .alpha = lower};
            l.middle.size = ct_constant(3);
            l.middle.color = plain_color(255, 51, 255, 255);
            ct_quad quad = quad_after(&l.top, 4, 250);
            float size = taken(lower, 3 * taken(upper, 2, 2), 3 * taken(upper, 2, 4));
            float level = 255 * taken(lower, taken(upper, 0.8f, 0.8f), taken(upper, 0.8f, 0.4f));
            assert_near(quad_size(&quad), size, 1e-4);
            assert_near(quad.color.r, level, 1.5);
            assert_near(quad.color.g, level * taken(lower, 0.2f, 0.2f), 1.5);
            assert_near(quad.color.a, level, 1.5);
        }
    }
}

TEST(alpha_may_be_taken_twice) {
    line l;
    open_line(&l, false);
    l.top.children = &l.leaf;
    l.leaf.inherit.alpha = CT_INHERIT_TWICE;
    assert_near(quad_after(&l.top, 1, 1000).color.a, 255 * 0.8 * 0.4, 1);
}

TEST(the_parents_size_scales_places_but_not_sizes) {
    for (int variant = 0; variant < 4; variant++) {
        EACH_RULE(rule) {
            line l;
            open_line(&l, variant & 1);
            bool local = variant & 2;
            l.middle.inherit.size = CT_INHERIT_ALWAYS;
            l.leaf.inherit =
                (ct_inherit_def){local ? CT_INHERIT_ALWAYS : CT_INHERIT_AT_BIRTH, .scale = rule};
            l.leaf.position.x = 1;
            ct_quad quad = quad_after(&l.top, 1, 1000);
            assert_vec3(quad.center, taken(rule, 2, local ? 4 : 2), 0, 0, 1e-5);
            assert_near(quad_size(&quad), 1, 1e-5);
        }
    }
}

TEST(particles_move_with_an_instance_only_if_every_level_between_does) {
    for (int variant = 0; variant < 16; variant++) {
        line l;
        open_line(&l, variant & 8);
        ct_element_def *levels[] = {&l.top, &l.middle, &l.leaf};
        for (int i = 0; i < 3; i++) {
            levels[i]->inherit.position =
                variant >> i & 1 ? CT_INHERIT_ALWAYS : CT_INHERIT_AT_BIRTH;
            levels[i]->position.z = (float)(1 << i);
        }
        effect_stage stage = stage_element(&l.top);
        ct_instance_move(stage.world, stage.instance, ct_vec3_of(0, 1, 0), turn_about_y(CT_PI / 2));
        bool follows = variant % 8 == 7;
        assert_vec3_near(stage_run(&stage, 1, 100)->quads->center,
                         follows ? ct_vec3_of(7, 1, 0) : ct_vec3_of(0, 0, 7), 1e-5);
        stage_close(&stage);
    }
}

static ct_vec3 turned(ct_vec3 v, float angle) {
    return ct_quat_rotate(turn_about_y(angle), v);
}

TEST(rotation_turns_places_and_pictures_never_at_birth_or_always) {
    for (int variant = 0; variant < 4; variant++) {
        EACH_RULE(rule) {
            line l;
            open_line(&l, variant & 1);
            bool local = variant & 2;
            if (!(variant & 1)) l.leaf.renderer.sprite.align = CT_ALIGN_FIXED;
            l.top.rotation = turn_about_y(0.25f), l.middle.orientation = turn_about_y(0.5f);
            l.leaf.inherit =
                (ct_inherit_def){local ? CT_INHERIT_ALWAYS : CT_INHERIT_AT_BIRTH, .rotation = rule};
            l.leaf.position.z = 2;
            effect_stage stage = stage_element(&l.top);
            ct_instance_move(stage.world, stage.instance, ct_vec3_of(0, 0, 0), turn_about_y(1));
            const ct_quad *quad = stage_run(&stage, 1, 100)->quads;
            float angle = rule == CT_INHERIT_NEVER      ? 0
                          : rule == CT_INHERIT_AT_BIRTH ? 0.75f
                                                        : 1.75f;
            assert_vec3_near(quad->right, turned(ct_vec3_of(0.5f, 0, 0), angle), 1e-4);
            assert_vec3_near(quad->center,
                             turned(ct_vec3_of(0, 0, 2), local ? angle : ct_min(angle, 0.75f)),
                             1e-4);
            stage_close(&stage);
        }
    }
}

TEST(by_default_singles_follow_and_others_are_left_in_the_world) {
    const ct_element_def elements[] = {burst_of(0, 1000), burst_of(1, 1000)};
    ct_effect_def def = effect_of(elements, 2);
    effect_stage stage = stage_effect(&def, NULL);
    stage_move(&stage, 2, 0, 0);
    const ct_quad *quads = stage_run(&stage, 1, 10)->quads;
    assert_near(quads[0].center.x, 2, 0);
    assert_near(quads[1].center.x, 0, 0);
    stage_close(&stage);
}

TEST(the_effects_scale_reaches_every_level_but_an_absolute_size) {
    for (int variant = 0; variant < 4; variant++) {
        line l;
        open_line(&l, variant & 1);
        l.leaf.inherit.absolute_size = variant & 2;
        l.leaf.position.x = l.middle.position.x = 1;
        ct_effect_def def = effect_of(&l.top, 1);
        def.scale = 2;
        effect_stage stage = stage_effect(&def, NULL);
        ct_instance_set_scale(stage.world, stage.instance, 3);
        const ct_quad *quad = stage_run(&stage, 1, 10)->quads;
        assert_near(quad->center.x, 12, 1e-5);
        assert_near(quad_size(quad), variant & 2 ? 1 : 6, 1e-5);
        stage_close(&stage);
    }
}

RUN_TESTS(cmocka_unit_test(size_colour_and_alpha_pass_down_never_at_birth_or_always),
          cmocka_unit_test(alpha_may_be_taken_twice),
          cmocka_unit_test(the_parents_size_scales_places_but_not_sizes),
          cmocka_unit_test(particles_move_with_an_instance_only_if_every_level_between_does),
          cmocka_unit_test(rotation_turns_places_and_pictures_never_at_birth_or_always),
          cmocka_unit_test(by_default_singles_follow_and_others_are_left_in_the_world),
          cmocka_unit_test(the_effects_scale_reaches_every_level_but_an_absolute_size))
