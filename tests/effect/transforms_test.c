/* Particles with a transform: their matrices, their parents and their colours. */
#include "support/sparks.h"

#include "cantrip/profile.h"

static ct_element_def quad_with(const ct_transform_def *transform) {
    ct_element_def element = element_of(CT_RENDERER_QUAD);
    element.transform = transform;
    return element;
}

static ct_vector_value vector_of(float x, float y, float z) {
    return (ct_vector_value){ct_constant(x), ct_constant(y), ct_constant(z)};
}

/* A quad's picture has its left at +x. */
static void assert_frame(const ct_quad *quad, const ct_transform *frame) {
    assert_vec3_near(quad->center, frame->origin, 2e-4);
    assert_vec3_near(quad->right, ct_vec3_scale(frame->x, -0.5f), 2e-4);
    assert_vec3_near(quad->down, ct_vec3_scale(frame->y, -0.5f), 2e-4);
}

static ct_quat about(float x, float y, float z, float angle) {
    return ct_quat_from_axis(ct_vec3_unit(ct_vec3_of(x, y, z)), angle);
}

static ct_transform scaled(ct_vec3 origin, ct_quat turn, ct_vec3 scale) {
    const ct_transform t = ct_transform_of(origin, turn, 1);
    return (ct_transform){ct_vec3_scale(t.x, scale.x), ct_vec3_scale(t.y, scale.y),
                          ct_vec3_scale(t.z, scale.z), origin};
}

TEST(it_is_scaled_then_turned_about_z_x_y_and_its_axis_and_then_moved) {
    for (int varies = 0; varies < 2; varies++) {
        ct_transform_def transform = ct_transform_default();
        transform.position = vector_of(1, 2, 3), transform.scale = vector_of(2, 3, 4);
        transform.rotation = vector_of(0.3f, 0.5f, 0.7f);
        if (varies) transform.rotation.y = ct_expression("age");
        transform.axis = vector_of(1, 1, 0), transform.angle = ct_constant(0.9f);
        const ct_element_def element = quad_with(&transform);
        const ct_quat turn = ct_quat_mul(ct_quat_mul(about(1, 1, 0, 0.9f), about(0, 1, 0, 0.5f)),
                                         ct_quat_mul(about(1, 0, 0, 0.3f), about(0, 0, 1, 0.7f)));
        const ct_transform expected = scaled(ct_vec3_of(1, 2, 3), turn, ct_vec3_of(2, 3, 4));
        const ct_quad quad = quad_after(&element, 1, 500);
        assert_frame(&quad, &expected);
    }
}

TEST(a_birthplace_turns_the_particle_and_its_motion_only_if_asked) {
    for (int turns = 0; turns < 2; turns++) {
        ct_transform_def transform = ct_transform_default();
        transform.birthplace.position = vector_of(0, 0, 5),
        transform.birthplace.offset = vector_of(2, 0, 0);
        transform.birthplace.rotation.z = ct_constant(CT_PI / 2);
        transform.birthplace.turns = turns;
        transform.position.x = ct_expression("age");
        const ct_element_def element = quad_with(&transform);
        const ct_transform expected = ct_transform_of(ct_vec3_of(turns ? 0 : 1, turns ? 3 : 2, 5),
                                                      about(0, 0, 1, turns ? CT_PI / 2 : 0), 1);
        const ct_quad quad = quad_after(&element, 1, 1000);
        assert_frame(&quad, &expected);
    }
}

/* The parent is at (t, 0, 0), turned by t about z, and has a scale of (1 + t, 2, 1). The child is
 * born at t = 0.5 and seen at t = 1, and the effect is somewhere else again. */
TEST(each_part_of_the_parent_is_taken_never_at_birth_always_or_from_the_effect) {
    const ct_inheritance rules[] = {CT_INHERIT_NEVER, CT_INHERIT_AT_BIRTH, CT_INHERIT_ALWAYS,
                                    CT_INHERIT_FROM_EFFECT};
    const float times[] = {0, 0.5f, 1, 0};
    const ct_quat effect_turn = about(0, 1, 0, 0.4f);
    for (int variant = 0; variant < 128; variant++) {
        const int place = variant & 3, turn = variant >> 2 & 3, size = variant >> 4 & 3;
        ct_transform_def moving = ct_transform_default(), offset = moving;
        moving.position.x = moving.rotation.z = ct_expression("age");
        moving.scale.x = ct_expression("1 + age"), moving.scale.y = ct_constant(2);
        offset.position = vector_of(1, 1, 1);
        ct_element_def child = quad_with(&offset), parent = carrier_of(&child, CT_ENDLESS);
        parent.transform = &moving, parent.spawn.count = child.spawn.count = ct_constant(1);
        parent.inherit.position = CT_INHERIT_ALWAYS;
        child.spawn.wait_ms = ct_constant(500);
        child.inherit = (ct_inherit_def){rules[place], rules[turn], .scale = rules[size]};
        ct_effect_def def = effect_of(&parent, 1);
        def.tick_rate = variant & 64 ? 20 : 0;
        effect_stage stage = stage_effect(&def, NULL);
        ct_instance_move(stage.world, stage.instance, ct_vec3_of(0, 0, 7), effect_turn);

        const ct_vec3 origin =
            ct_vec3_add(ct_vec3_of(0, 0, place ? 7 : 0),
                        ct_quat_rotate(effect_turn, ct_vec3_of(times[place], 0, 0)));
        ct_transform expected = scaled(origin,
                                       turn ? ct_quat_mul(effect_turn, about(0, 0, 1, times[turn]))
                                            : ct_quat_identity(),
                                       ct_vec3_of(1 + times[size], size % 3 ? 2 : 1, 1));
        expected.origin = ct_transform_point(&expected, ct_vec3_of(1, 1, 1));
        assert_frame(stage_run(&stage, 8, 125)->quads, &expected);
        stage_close(&stage);
    }
}

TEST(a_move_after_the_step_reaches_descendants_in_the_same_picture) {
    ct_transform_def offset = ct_transform_default();
    offset.position.x = ct_constant(1);
    for (int plain = 0; plain < 2; plain++) {
        ct_element_def leaf = quad_with(&offset), middle = carrier_of(&leaf, CT_ENDLESS),
                       top = carrier_of(&middle, CT_ENDLESS);
        middle.transform = &offset;
        top.transform = plain ? NULL : &offset, top.position.x = (float)plain;
        effect_stage stage = stage_element(&top);
        stage_move(&stage, 0, 5, 0);
        assert_vec3(stage_run(&stage, 0, 0)->quads->center, 3, 5, 0, 1e-6);
        stage_close(&stage);
    }
}

TEST(plain_children_and_other_renderers_go_where_the_transform_is) {
    ct_transform_def transform = ct_transform_default();
    transform.position.y = ct_expression("4 * age"), transform.rotation.y = ct_constant(CT_PI / 2);
    ct_element_def child = element_of(CT_RENDERER_SPRITE), parent = carrier_of(&child, CT_ENDLESS);
    child.position.z = 2;
    parent.transform = &transform, parent.renderer = ct_renderer_default(CT_RENDERER_LIGHT);
    effect_stage stage = stage_element(&parent);
    stage_move(&stage, 1, 0, 0);
    const ct_draw_list *list = stage_run(&stage, 2, 250);
    assert_vec3(list->lights->position, 1, 2, 0, 1e-5);
    assert_vec3(list->quads->center, 3, 2, 0, 1e-5);
    stage_close(&stage);
}

TEST(a_sprite_with_speed_and_modules_is_the_same_with_a_transform_as_without) {
    const ct_module_def gravity = ct_module_default(CT_MODULE_GRAVITY);
    const ct_transform_def nothing = ct_transform_default();
    for (int variant = 0; variant < 8; variant++) {
        ct_quad quads[2];
        for (int i = 0; i < 2; i++) {
            ct_element_def element = burst_of(0, 2000);
            element.transform = i ? &nothing : NULL;
            element.inherit.position = variant & 1 ? CT_INHERIT_ALWAYS : CT_INHERIT_AT_BIRTH;
            element.renderer.sprite.align = variant & 2 ? CT_ALIGN_FIXED : CT_ALIGN_SCREEN;
            if (variant & 4)
                element.renderer.sprite.rectangle = (ct_rectangle_def){2, 3, 0.1f, .pivot_y = 0.2f};
            element.position.x = 1, element.speed = ct_constant(3),
            element.roll_speed = ct_constant(1);
            element.modules = &gravity, element.module_count = 1;
            element.material.flipbook.columns = element.material.flipbook.rows = 4;
            element.material.flip_u = true;
            const ct_effect_def def = effect_of(&element, 1);
            effect_stage stage = {ct_world_create(NULL, NULL), create_effect(&def), {0}};
            stage_add(&stage, (ct_instance_def){
                                  .position.z = 20, .rotation = about(1, 2, 0, 1), .scale = 2});
            quads[i] = *stage_run(&stage, 8, 40)->quads;
            stage_close(&stage);
        }
        assert_vec3_near(quads[1].center, quads[0].center, 1e-4);
        assert_vec3_near(quads[1].right, quads[0].right, 1e-4);
        assert_vec3_near(quads[1].down, quads[0].down, 1e-4);
        assert_near(quads[1].u0, quads[0].u0, 1e-6);
        assert_near(quads[1].v1, quads[0].v1, 1e-6);
    }
}

/* The camera looks along +z, so a shape that faces it has its x along -x. */
TEST(each_facing_keeps_the_scale_and_only_its_own_part_of_the_rotation) {
    const float s = ct_sin(0.5f), c = ct_cos(0.5f);
    const ct_vec3 axes[][2] = {[CT_FACE_CAMERA] = {{-1, 0, 0}, {0, 1, 0}},
                               [CT_FACE_ROLLED] = {{-c, s, 0}, {s, c, 0}},
                               [CT_FACE_UPRIGHT] = {{-c, -s, 0}, {-s, c, 0}},
                               [CT_FACE_MOTION] = {{0, 1, 0}, {1, 0, 0}},
                               [CT_FACE_FIXED] = {{c, s, 0}, {-s, c, 0}}};
    for (ct_facing facing = CT_FACE_CAMERA; facing <= CT_FACE_FIXED; facing++) {
        ct_transform_def transform = ct_transform_default();
        transform.position.x = ct_expression("age");
        transform.rotation.z = ct_constant(0.5f), transform.scale = vector_of(2, 3, 1);
        ct_element_def element = quad_with(&transform);
        element.renderer.quad.facing.facing = facing;
        for (int steps = 0; steps < 2; steps++) {
            const ct_quad quad = quad_after(&element, steps, 1000);
            assert_frame(&quad, &(ct_transform){ct_vec3_scale(axes[facing][0], 2),
                                                ct_vec3_scale(axes[facing][1], 3),
                                                .origin = {(float)steps, 0, 0}});
        }
    }
}

TEST(a_depth_offset_moves_it_to_the_camera_and_may_keep_its_size) {
    ct_element_def element = element_of(CT_RENDERER_QUAD);
    element.size = ct_constant(2);
    element.renderer.quad.facing = (ct_facing_def){CT_FACE_FIXED, .depth_offset = 2, true, true, 1};
    ct_quad quad = quad_after(&element, 1, 10);
    assert_vec3(quad.center, 0, 0, -4, 1e-5);
    assert_near(quad_size(&quad), 2 * 0.6, 1e-5);
    element.renderer.quad.facing = (ct_facing_def){CT_FACE_FIXED, .perspective = 0.5f};
    quad = quad_after(&element, 1, 10);
    assert_near(quad_size(&quad), 2 * (0.5 + 0.5 * 10 / 32), 1e-5);
}

TEST(colour_is_channels_times_alpha_times_the_parents_and_the_tint) {
    const ct_value channels[] = {ct_constant(30), ct_constant(255), ct_constant(200),
                                 ct_constant(255)};
    for (int always = 0; always < 2; always++) {
        ct_element_def child = element_of(CT_RENDERER_QUAD), parent = carrier_of(&child, 1000);
        parent.alpha = ct_expression("1 - life");
        child.color.channels = channels, child.color.channel_count = 4, child.color.hsv = true;
        child.alpha = ct_constant(0.5f);
        child.inherit.alpha = always ? CT_INHERIT_ALWAYS : CT_INHERIT_AT_BIRTH;
        effect_stage stage = stage_element(&parent);
        ct_instance_set_tint(stage.world, stage.instance, (ct_color){255, 51, 255, 255});
        assert_argb(stage_run(&stage, 1, 600)->quads->color, always ? 0x33C81400 : 0x7FC81400);
        stage_close(&stage);
    }
}

static void assert_depths(const ct_draw_list *list, const float *depths, int count) {
    assert_int_equal(list->quad_count, count);
    for (int i = 0; i < count; i++) assert_near(list->quads[i].center.z, depths[i], 1e-5);
}

TEST(blended_particles_are_drawn_by_parent_and_then_in_their_order) {
    const float orders[][4] = {[CT_OLDEST_FIRST] = {0, 2, 1, 3},
                               [CT_NEWEST_FIRST] = {2, 0, 3, 1},
                               [CT_FARTHEST_FIRST] = {3, 2, 1, 0},
                               [CT_NEAREST_FIRST] = {0, 1, 2, 3}};
    for (ct_particle_order order = CT_OLDEST_FIRST; order <= CT_NEAREST_FIRST; order++) {
        ct_transform_def near = ct_transform_default(), far = near;
        near.position.z = ct_expression("serial"), far.position.z = ct_expression("2 * serial");
        ct_element_def child = quad_with(&far), parent = carrier_of(&child, CT_ENDLESS);
        parent.transform = &near, parent.spawn.count = child.spawn.count = ct_constant(2);
        child.spawn.interval_ms = ct_constant(50);
        child.material.blend.destination = CT_BLEND_INVERSE_SOURCE_ALPHA;
        child.renderer.quad.facing.order = order;
        effect_stage stage = stage_element(&parent);
        assert_depths(stage_run(&stage, 2, 50), orders[order], 4);
        stage_close(&stage);
    }
}

TEST(an_ordered_effect_draws_each_instance_whole_from_far_to_near) {
    ct_element_def elements[3];
    for (int i = 0; i < 3; i++) {
        elements[i] = element_of(i == 1 ? CT_RENDERER_SPRITE : CT_RENDERER_QUAD);
        elements[i].position.z = (float)i, elements[i].draw_order = 2 - i;
    }
    elements[0].material.blend.destination = CT_BLEND_INVERSE_SOURCE_ALPHA;
    ct_effect_def def = effect_of(elements, 3);
    def.ordered = true;
    effect_stage stage = stage_effect(&def, NULL);
    stage_add(&stage, (ct_instance_def){.position.z = 10});
    assert_depths(stage_run(&stage, 1, 10), (const float[]){12, 11, 10, 2, 1, 0}, 6);
    stage_close(&stage);
}

TEST(shifting_the_origin_moves_all_that_was_left_in_the_world) {
    ct_element_def leaf = element_of(CT_RENDERER_QUAD), parent = carrier_of(&leaf, 100);
    parent.spawn.count = ct_constant(1), parent.renderer = leaf.renderer;
    for (int steps = 0; steps < 2; steps++) {
        effect_stage stage = stage_element(&parent);
        stage_run(&stage, steps, 200);
        assert_int_equal(ct_world_shift_origin(stage.world, ct_vec3_of(-3, 0, 0), NULL), CT_OK);
        const ct_draw_list *list = stage_run(&stage, 1, 10);
        assert_int_equal(list->quad_count, 2 - steps);
        for (int i = 0; i < list->quad_count; i++)
            assert_near(fabsf(list->quads[i].center.x), 3, 0);
        stage_close(&stage);
    }
}

TEST(a_sample_has_the_means_and_the_spread_of_one_instance) {
    ct_transform_def row = ct_transform_default();
    row.position.x = ct_expression("serial"), row.scale = vector_of(1, 2, 3);
    ct_element_def elements[] = {quad_with(&row), burst_of(3, 1000), element_of(CT_RENDERER_NONE)};
    elements[0].spawn.count = ct_constant(5), elements[0].color = plain_color(200, 0, 0, 255);
    elements[0].renderer.quad.upper_left.color.a = 0;
    elements[1].position.y = 2, elements[1].size = ct_constant(4);
    const ct_effect_def def = effect_of(elements, 3);
    effect_stage stage = stage_effect(&def, NULL);
    const ct_instance other = stage_add(&stage, (ct_instance_def){.position.z = 9});
    stage_run(&stage, 1, 10);
    ct_element_sample samples[3];
    assert_int_equal(ct_instance_sample(stage.world, other, samples, 3), 3);
    assert_int_equal(samples[0].count, 5);
    assert_vec3(samples[0].centroid, 2, 0, 9, 1e-6);
    assert_vec3(samples[0].extent, (float)sqrt(2), 0, 0, 1e-6);
    assert_vec3(samples[0].size, 1, 2, 3, 1e-6);
    assert_near(samples[0].color[0] + samples[0].color[3], 200 + 0.75 * 255, 1e-4);
    assert_vec3(samples[1].centroid, 0, 2, 9, NUDGE_M);
    assert_vec3(samples[1].size, 4, 4, 4, 0);
    assert_int_equal(samples[1].count + samples[2].count, 3);
    stage_close(&stage);
}

TEST(what_cannot_go_with_a_transform_is_refused_with_the_key_that_gave_it_one) {
    const ct_module_def grow = ct_module_default(CT_MODULE_GROW);
    ct_element_def element = burst_of(1, 100);
    element.size = ct_expression("age");
    element.modules = &grow, element.module_count = 1;
    const ct_effect_def def = effect_of(&element, 1);
    ct_error error = {0};
    assert_null(ct_effect_create(&def, NULL, &error));
    assert_contains(error.message, "its \"size\" gives it a transform, so it cannot have a module");
}

RUN_TESTS(
    cmocka_unit_test(it_is_scaled_then_turned_about_z_x_y_and_its_axis_and_then_moved),
    cmocka_unit_test(a_birthplace_turns_the_particle_and_its_motion_only_if_asked),
    cmocka_unit_test(each_part_of_the_parent_is_taken_never_at_birth_always_or_from_the_effect),
    cmocka_unit_test(a_move_after_the_step_reaches_descendants_in_the_same_picture),
    cmocka_unit_test(plain_children_and_other_renderers_go_where_the_transform_is),
    cmocka_unit_test(a_sprite_with_speed_and_modules_is_the_same_with_a_transform_as_without),
    cmocka_unit_test(each_facing_keeps_the_scale_and_only_its_own_part_of_the_rotation),
    cmocka_unit_test(a_depth_offset_moves_it_to_the_camera_and_may_keep_its_size),
    cmocka_unit_test(colour_is_channels_times_alpha_times_the_parents_and_the_tint),
    cmocka_unit_test(blended_particles_are_drawn_by_parent_and_then_in_their_order),
    cmocka_unit_test(an_ordered_effect_draws_each_instance_whole_from_far_to_near),
    cmocka_unit_test(shifting_the_origin_moves_all_that_was_left_in_the_world),
    cmocka_unit_test(a_sample_has_the_means_and_the_spread_of_one_instance),
    cmocka_unit_test(what_cannot_go_with_a_transform_is_refused_with_the_key_that_gave_it_one))
