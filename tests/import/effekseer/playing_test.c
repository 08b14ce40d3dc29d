/* Small effects, against the closed forms of Effekseer's rules. Nodes count from 0 here. */
#include "playing.h"

#include "cantrip/document.h"
#include "cantrip/sound.h"
#include "support/effekseer_rich.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define AT(xyz) "0 [-1 " xyz "]"
/* Each is three floats, which the file holds as the two ends of a range. */
#define MOVING(start, speed, gain)                                                                 \
    "1 [-1*6 " start " " start " " speed " " speed " " gain " " gain "]"
#define ZERO "0. 0. 0."
#define ONE_FORCE(kind, power, rest) "1 " kind " " power " 0.*6 " rest " 0"
#define ENDLESS 2147483647

static effect_stage stage;
static char script[512], warnings[2048];
static ct_error error;

static void hear(void *user, const ct_error *warning) {
    (void)user;
    const size_t used = strlen(warnings);
    snprintf(warnings + used, sizeof warnings - used, "%.200s\n", warning->cause);
}

static ct_document *read_file(efk_effect file) {
    efk_bytes bytes = efk_write(&file);
    warnings[0] = '\0';
    ct_document *document = ct_document_read(bytes.bytes, bytes.size, "x.efk",
                                             &(ct_document_options){.reporter = {hear}}, &error);
    free(bytes.bytes);
    return document;
}

static void stop(void) {
    if (stage.world) stage_close(&stage);
    stage = (effect_stage){0};
}

static void play_in(efk_effect file, const ct_world_def *world) {
    stop();
    ct_document *document = read_file(file);
    if (!document) fail_msg("%s", error.message);
    stage = stage_effect(ct_document_effect(document), world);
    ct_document_destroy(document);
}

#define NODES(...)                                                                                 \
    .nodes = (efk_node[]){__VA_ARGS__},                                                            \
    .node_count = (int)(sizeof((efk_node[]){__VA_ARGS__}) / sizeof(efk_node))
#define PLAY(...) play_in((efk_effect){__VA_ARGS__}, NULL)

static int count_of(int node) {
    ct_array placed = list_placed(&stage, node);
    const int count = placed.count;
    ct_array_free(&placed);
    return count;
}

typedef struct particle {
    ct_vec3 place, x, y;
    ct_color color;
    float u, v;
} particle;

static particle particle_of(int node, int index) {
    ct_array placed = list_placed(&stage, node);
    assert_true(index < placed.count);
    const ct_placed *it = ct_array_at(&placed, index);
    const particle found = {mirrored(it->transform.origin),
                            ct_vec3_scale(mirrored(it->transform.x), -1),
                            mirrored(it->transform.y),
                            it->color,
                            it->u,
                            it->v};
    ct_array_free(&placed);
    return found;
}

static ct_vec3 place_after(int frames, int node) {
    step_frames(&stage, frames);
    return particle_of(node, 0).place;
}

static ct_vec3 about_z(double angle, double length) {
    return ct_vec3_of((float)(length * cos(angle)), (float)(length * sin(angle)), 0);
}

TEST(each_binding_takes_its_part_from_a_parent_that_moves_turns_and_grows) {
    enum { BIRTH = 4, NOW = 10 };
    const double times[] = {0, BIRTH, NOW, 0}; /* the parent starts as the effect is */
    for (int rules = 0; rules < 64; rules++) {
        const int position = rules % 4, rotation = rules / 4 % 4, scale = rules / 16;
        snprintf(script, sizeof script, "%d %d %d", position, rotation, scale);
        PLAY(
            NODES({.position = MOVING(ZERO, ".5 0. .25", ZERO),
                   .rotation = MOVING(ZERO, "0. 0. .1", ZERO),
                   .scale = "3 [1. 1. .2 .2 0. 0.]"},
                  {EFK_SPRITE, 1, .delay = BIRTH, .bindings = script, .position = AT("2. 0. 0.")}));
        const ct_vec3 x = about_z(0.1 * times[rotation], 1 + 0.2 * times[scale]);
        const ct_vec3 origin = ct_vec3_scale(ct_vec3_of(0.5f, 0, 0.25f), (float)times[position]);
        assert_vec3_near(place_after(NOW, 1), ct_vec3_add_scaled(origin, x, 2), 1e-3);
        assert_vec3_near(particle_of(1, 0).x, x, 1e-3);
    }
}

TEST(each_binding_goes_by_an_effect_that_the_game_moves_turns_and_scales) {
    const ct_vec3 places[] = {{2, 0, 0}, {1, 0, 0}, {5, 2, 0}, {5, 2, 0}};
    const ct_quat quarter = ct_quat_from_axis(ct_vec3_of(0, 0, 1), -CT_PI / 2); /* mirrored */
    for (int rule = 0; rule < 4; rule++) {
        snprintf(script, sizeof script, "%d*3", rule);
        PLAY(NODES({EFK_SPRITE, .bindings = script, .position = AT("1. 0. 0.")}));
        ct_instance_move(stage.world, stage.instance, mirrored(ct_vec3_of(5, 0, 0)), quarter);
        ct_instance_set_scale(stage.world, stage.instance, 2);
        assert_vec3_near(place_after(2, 0), places[rule], 1e-4);
    }
}

TEST(births_spread_along_a_moving_parent_from_version_1705) {
    for (int version = 1704; version <= 1705; version++) {
        PLAY(version, NODES({.position = MOVING(ZERO, "1. 0. 0.", ZERO)},
                            {EFK_SPRITE, 1, .count = 9, .interval = 0.25f, .bindings = "1*3"}));
        step_frames(&stage, 1);
        assert_int_equal(count_of(1), 5);
        assert_near(particle_of(1, 1).place.x, version == 1705 ? 0.25 : 1, 1e-4);
    }
}

TEST(the_least_interval_holds_all_but_the_first_back_for_a_frame) {
    PLAY(NODES({EFK_SPRITE, .count = 5, .interval = 1e-5f}));
    assert_int_equal(count_of(0), 1);
    step_frames(&stage, 1);
    assert_int_equal(count_of(0), 5);
}

static double bounce_out(double x) {
    if (x < 4.0 / 11) return pow(11 * x / 4, 2);
    const double c = x < 8.0 / 11 ? 6.0 / 11 : x < 10.0 / 11 ? 9.0 / 11 : 21.0 / 22;
    const double h = x < 8.0 / 11 ? 2.0 / 11 : x < 10.0 / 11 ? 1.0 / 11 : 1.0 / 22;
    return 1 + 8 * ((x - c) * (x - c) - h * h);
}

static double eased(int curve, double x) {
    if (curve % 10 == 1) return 1 - eased(curve - 1, 1 - x);
    if (curve % 10 == 2)
        return x <= 0.5 ? eased(curve - 2, 2 * x) / 2 : 1 - eased(curve - 2, 2 - 2 * x) / 2;
    if (curve == 60) return 1 - bounce_out(1 - x);
    return curve == 50 ? 2.8 * x * x * x - 1.8 * x * x : pow(x, curve / 10.0 + 1);
}

TEST(every_named_easing_follows_its_formula) {
    for (int i = 0; i < 18; i++) {
        const int curve = 10 + i / 3 * 10 + i % 3;
        snprintf(script, sizeof script, "2 [-1*4 1.*6 3.*6 0 %d b0 b1 b2 b0 0]", curve);
        PLAY(NODES({EFK_SPRITE, .life = 20, .position = script}));
        for (int t = 1; t <= 20; t++)
            assert_near(place_after(1, 0).x, 1 + 2 * eased(curve, t / 20.0), 1e-4);
    }
}

TEST(an_easing_passes_its_middle_after_that_share_of_the_way) {
    PLAY(NODES({EFK_SPRITE, .life = 8,
                .position = "2 [-1*4 0.*6 3. 9. 0. 3. 9. 0. 1 -1 -1 3. 0. 0. 3. 0. 0. 1 0 0]"}));
    /* Halfway along a natural spline's first span, it is 3/32 of the bend off the line. */
    assert_vec3(place_after(1, 0), 1.5 + 3 * 3 / 32.0, -9 * 3 / 32.0, 0, 1e-4);
    assert_vec3(place_after(1, 0), 3, 0, 0, 1e-4);
    assert_vec3(place_after(6, 0), 3, 9, 0, 1e-4);
}

TEST(components_of_one_channel_share_their_draw) {
    PLAY(NODES(
        {EFK_SPRITE, .count = 20, .position = "2 [-1*4 1. 2. 1. 0.*3 0.*6 0 1 b0 b0 b1 b0 0]"}));
    int apart = 0;
    for (int i = 0; i < 20; i++) {
        const ct_vec3 place = particle_of(0, i).place;
        assert_near(place.y, 2 * place.x, 1e-5);
        apart += fabsf(place.z - place.x) > 0.01f;
    }
    assert_true(apart > 10);
}

TEST(an_f_curve_holds_repeats_or_plays_backwards_outside_its_samples) {
    static const double SAMPLES[] = {0, 1, 2, 4, 6, 7}; /* at each frame */
    for (int outside = 0; outside < 3; outside++) {
        snprintf(script, sizeof script,
                 "3 [0 %d*2 1. 1. 8 5 2 4 0. 2. 6. 7.  0*2 0.*2 0*4  0*2 0.*2 0*4]", outside);
        PLAY(NODES({EFK_SPRITE, .position = script}));
        for (int y = -7; y < 15; y++) {
            const int before[] = {0, 5 - -y % 5, -y % 5}, after[] = {5, y % 5, 5 - y % 5};
            const int at = y < 0 ? before[outside] : y > 5 ? after[outside] : y;
            assert_near(place_after(1, 0).x, 1 + SAMPLES[at], 1e-4);
        }
    }
}

TEST(a_percent_timeline_runs_on_past_the_life_of_a_particle_that_does_not_age) {
    PLAY(NODES({EFK_SPRITE, .life = 10, .deaths = "0",
                .position = "3 [1 0*2 0.*2 0 200 200 2 0. 4.  0*2 0.*2 0*4  0*2 0.*2 0*4]"}));
    assert_near(place_after(15, 0).x, 3, 1e-4);
}

TEST(gravity_and_wind_sum_their_frames_at_the_magnification) {
    PLAY(.magnification = 2, NODES({EFK_SPRITE, .forces = ONE_FORCE("8", "1.", ".01 -.02 0.")},
                                   {EFK_SPRITE, .forces = "1 3 .6 0.*3 0. 0. 1.5707964 0"}));
    const double sum = 2 * 11 * 12 / 2.0;
    assert_vec3(place_after(10, 0), 0.01 * sum, -0.02 * sum, 0, 1e-4);
    assert_vec3(place_after(0, 1), -0.01 * sum, 0, 0, 1e-4);
}

TEST(a_push_and_an_attraction_act_along_their_lines_and_drag_slows) {
    PLAY(NODES({EFK_SPRITE, .position = AT("3. 4. 0."), .forces = ONE_FORCE("2", ".6", "0")},
               {EFK_SPRITE, .position = AT("3. 4. 0."), .forces = ONE_FORCE("9", ".01", ZERO)},
               {EFK_SPRITE, .position = MOVING(ZERO, "1. 0. 0.", ZERO),
                .forces = ONE_FORCE("7", "6.", "")}));
    const double way = 0.01 * 11 * 12 / 2;
    assert_vec3(place_after(10, 0), 0.6 * (5 + way), 0.8 * (5 + way), 0, 1e-4);
    assert_vec3(place_after(0, 1), 0.6 * (5 - way), 0.8 * (5 - way), 0, 1e-4);
    assert_near(place_after(0, 2).x, (1 - pow(0.9, 10)) / 0.1, 1e-3);
}

TEST(a_vortex_circles_anticlockwise_about_y) {
    PLAY(NODES({EFK_SPRITE, .position = AT("2. 0. 0."), .forces = ONE_FORCE("4", "1.2", "1")}));
    double x = 2, z = 0, u = 0, w = 0;
    for (int t = 0; t <= 10; t++) {
        const double r = hypot(x + u, z + w), nx = (x + u) / r, nz = (z + w) / r;
        const double inward = 0.01 / (2 * r), along = sqrt(0.01 - inward * inward);
        u = nz * along - nx * inward, w = -nx * along - nz * inward;
        x += u, z += w;
    }
    assert_vec3(place_after(10, 0), x, 0, z, 1e-3);
}

TEST(steering_turns_towards_the_parent_within_its_top_speed) {
    PLAY(NODES({0}, {EFK_SPRITE, 1, .bindings = "5 1 1", .steering = ".5 .5 20. 20.",
                     .position = AT("9. 0. 0.")}));
    double x = 9, speed = 0;
    for (int t = 0; t <= 10; t++) speed += (-0.5 - speed) * 0.2, x += speed;
    assert_vec3(place_after(10, 1), x, 0, 0, 1e-3);
}

static void send(const char *trigger) {
    assert_true(ct_instance_set_number(stage.world, stage.instance, trigger, 1));
    step_frames(&stage, 1);
}

TEST(triggers_start_stop_and_kill) {
    PLAY(NODES({EFK_SPRITE, .count = ENDLESS, .interval = 1, .deaths = "9",
                .triggers = "b1 b0 b1 b1 b1 b3 b0 b0"}));
    step_frames(&stage, 5);
    assert_int_equal(count_of(0), 0);
    send("trigger0");
    step_frames(&stage, 2);
    assert_int_equal(count_of(0), 3);
    send("trigger1");
    step_frames(&stage, 2);
    assert_int_equal(count_of(0), 3);
    send("trigger3");
    assert_int_equal(count_of(0), 0);
}

TEST(a_burst_trigger_bears_up_to_the_count) {
    PLAY(NODES({EFK_SPRITE, .life_block = "[-1*9 5 2*3 1 1 100 100 0.*4 3 3 b0*6 b1 b2]"}));
    for (int i = 0; i < 3; i++) {
        step_frames(&stage, 2);
        assert_int_equal(count_of(0), i == 2 ? 5 : 3 * i);
        send("trigger2");
    }
}

TEST(a_parents_death_starts_a_group) {
    PLAY(NODES({.life = 3}, {EFK_SPRITE, 1, .count = 4, .triggers = "b2 b0*7"}));
    step_frames(&stage, 3);
    assert_int_equal(count_of(1), 0);
    step_frames(&stage, 1);
    assert_int_equal(count_of(1), 4);
}

/* Gives the stored x times the first input, the second input, and the parent's age. */
#define EQUATION "1 [0 1 1 1  0 4097 4612 4611  3 2 1 0 4608 4096 0]"

TEST(a_fixed_value_follows_its_equation_and_a_drawn_one_keeps_its_first_result) {
    PLAY(.magnification = 2, .inputs = "4 3. 5. 0. 0.", .equations = EQUATION,
         NODES({EFK_SPRITE, .position = "0 [0 2. 0. 0.]"},
               {EFK_SPRITE, .position = "1 [0 0 -1*4 2. 0. 0. 2. 0. 0. 0.*12]"},
               {EFK_SPRITE, .life_block = "[0 -1*8 2 2*3 0 1 100 100 0.*4 1 1 b0*8]"}));
    assert_int_equal(count_of(2), 6);
    assert_vec3(place_after(0, 0), 12, 10, 0, 1e-4);
    assert_true(ct_instance_set_number(stage.world, stage.instance, "input0", 1));
    assert_vec3(place_after(30, 0), 4, 10, 1, 1e-4);
    assert_vec3(place_after(0, 1), 12, 10, 0, 1e-4);
    assert_false(ct_instance_set_number(stage.world, stage.instance, "input2", 1));
}

static int frames_drawn(int node) {
    int frames = 0;
    for (; frames < 200 && count_of(node) > 0; frames++) step_frames(&stage, 1);
    return frames;
}

TEST(each_rule_of_death_holds_in_its_frame) {
    PLAY(NODES({EFK_SPRITE, .life = 20}));
    assert_int_equal(frames_drawn(0), 21);
    PLAY(NODES({.life = 5}, {EFK_SPRITE, 1, .deaths = "2"}));
    assert_int_equal(frames_drawn(1), 6);
    PLAY(NODES({EFK_SPRITE, .deaths = "4"}, {.depth = 1, .life = 5}));
    assert_int_equal(frames_drawn(0), 7);
    PLAY(NODES({EFK_SPRITE, .life_block = "[-1*9 0 2*3 0 1 100 100 0.*4 1 1 b0*8]"}));
    assert_int_equal(frames_drawn(0), 0);
}

TEST(kill_zones_end_particles_where_they_cross) {
    static const char *const ZONES[] = {"1 1 1. 0. 0. 4.25 1. 1. 0", "1 0 7. 0. 0. 1.75 1. 1. 1",
                                        "2 1 2. 0. 0. 5.25", "3 1 7.25 0. 0. 2. 1",
                                        "3 0 1. 0. 0. 4.25 0"};
    for (int i = 0; i < 5; i++) {
        PLAY(.magnification = 3, NODES({EFK_SPRITE, .position = MOVING(ZERO, "1. 0. 0.", ZERO),
                                        .kill_zone = ZONES[i]}));
        assert_int_equal(frames_drawn(0), 6);
    }
}

TEST(a_fade_after_death_runs_one_frame_late) {
    static const int ALPHAS[] = {255, 255, 255, 255, 255, 191, 127, 63};
    PLAY(NODES({EFK_SPRITE, .life = 2, .fades = "0 2 4. 0. 0. 1."}));
    for (int t = 0; t < 8; t++, step_frames(&stage, 1))
        assert_near(particle_of(0, 0).color.a, ALPHAS[t], 1);
    assert_int_equal(count_of(0), 0);
}

TEST(an_empty_node_breaks_the_chain_of_colours) {
    PLAY(NODES({EFK_SPRITE, .hidden = true, .color = "0 #ff8000ff"},
               {EFK_SPRITE, 1, .color_binding = "2"}, {.depth = 1, .color_binding = "2"},
               {EFK_SPRITE, 2, .color_binding = "2"}));
    assert_argb(particle_of(1, 0).color, 0xffff8000);
    assert_argb(particle_of(3, 0).color, 0xffffffff);
}

TEST(a_strip_on_its_groups_clock_scrolls_by_the_parents_age) {
    PLAY(NODES({EFK_RIBBON, .delay = 5, .uv = "3 0.*4 1.*4 .01 0. .01 0.",
                .shape = "0 1 0 0 #ffffffff 0 1 -.5 .5 1"}));
    step_frames(&stage, 9);
    assert_near(particle_of(0, 0).u, 0.1, 1e-5);
}

TEST(a_level_of_detail_hides_a_node) {
    for (int levels = 1; levels <= 2; levels++) {
        snprintf(script, sizeof script, "%d 0", levels);
        PLAY(.detail_distances = "5. 50. 0.", NODES({EFK_SPRITE, .detail = script}));
        assert_int_equal(count_of(0), levels == 2); /* from 10 m */
    }
}

TEST(a_sound_starts_once_after_its_delay_and_outlasts_its_particle) {
    PLAY(.sounds = "1 \"a.wav\"",
         NODES({EFK_SPRITE, .life = 4, .sound = "1 0 .5 .5 1. 1. 0 0. 0. 10. 2 2"}));
    int starts = 0, releases = 0;
    for (int t = 1; t < 30; t++) {
        step_frames(&stage, 1);
        const ct_sounds sounds = ct_world_sounds(stage.world);
        for (const ct_sound_command *it = sounds.items; it < sounds.items + sounds.count; it++) {
            assert_int_not_equal(it->action, CT_VOICE_STOP);
            releases += it->action == CT_VOICE_RELEASE;
            if (it->action != CT_VOICE_START) continue;
            starts++;
            assert_int_equal(t, 3);
            assert_near(it->volume, 0.5, 1e-6);
            assert_near(it->pitch, 2, 1e-4);
        }
    }
    assert_int_equal(starts, 1);
    assert_int_equal(releases, 1);
}

TEST(a_pan_puts_a_sound_to_that_side_of_the_listener_at_its_full_volume) {
    for (int variant = 0; variant < 6; variant++) {
        const double pan = (double[]){-1, 0.25, 3}[variant % 3];
        snprintf(script, sizeof script, "1 0 1. 1. 0. 0. 0 %f %f 10. 0 0", pan, pan);
        play_in((efk_effect){.sounds = "1 \"a.wav\"",
                             NODES({EFK_SPRITE, .position = AT("500. 0. 0."), .sound = script})},
                &(ct_world_def){.right_handed = variant >= 3});
        ct_instance_set_scale(stage.world, stage.instance, 0.1f);
        step_frames(&stage, 1);
        const ct_sounds sounds = ct_world_sounds(stage.world);
        assert_int_equal(sounds.count, 1);
        const ct_sound_command *start = sounds.items;
        const ct_vec3 way = ct_vec3_sub(start->position, sounds.listener.position);
        assert_false(start->flat);
        assert_near(ct_vec3_dot(ct_vec3_unit(way), sounds.listener.right), fmin(pan, 1), 1e-4);
        assert_near(ct_sound_gain(ct_vec3_length(way), start->min_distance, start->max_distance), 1,
                    0);
    }
}

TEST(a_model_birthplace_in_the_worlds_space_ignores_the_parent) {
    for (int in_world = 0; in_world < 2; in_world++) {
        snprintf(script, sizeof script, "0 2 0 0 1 %d", in_world);
        PLAY(.models = "1 \"m.efkmodel\"",
             NODES({.position = AT("5. 0. 0.")},
                   {EFK_SPRITE, 1, .position = AT("0. 1. 0."), .birthplace = script}));
        assert_vec3(place_after(1, 1), in_world ? 0 : 5, 1, 0, 1e-5);
    }
}

TEST(a_tree_that_multiplies_without_end_is_held_by_the_budget) {
    for (int depth = 2; depth <= 8; depth += 6) {
        efk_node nodes[8];
        for (int i = 0; i < depth; i++)
            nodes[i] = (efk_node){EFK_SPRITE, i, .count = ENDLESS, .interval = 1, .deaths = "0"};
        play_in((efk_effect){.nodes = nodes, .node_count = depth},
                &(ct_world_def){.capacity.particles = 5000});
        step_frames(&stage, 2000);
        int total = 0;
        for (int i = 0; i < depth; i++) total += count_of(i);
        assert_in_range(total, depth == 2 ? 1000 : 0, 5250); /* each group rounds up */
    }
}

TEST(thinning_keeps_to_the_budget_whether_groups_are_few_or_small) {
    play_in(
        (efk_effect){NODES({.count = 4}, {.depth = 1, .count = 200}, {EFK_SPRITE, 2, .count = 3})},
        &(ct_world_def){.capacity.particles = 1000});
    step_frames(&stage, 2);
    assert_near(ct_world_get_stats(stage.world).particles, 1000, 30);
    for (int budget = 1000; budget < 4000; budget += 300) {
        play_in((efk_effect){NODES({.count = 4}, {EFK_SPRITE, 1, .count = 1000})},
                &(ct_world_def){.capacity.particles = budget});
        step_frames(&stage, 2);
        assert_near(count_of(1), budget, 8);
    }
}

TEST(what_is_placed_before_the_camera_converts_with_no_warning) {
    ct_document *document = read_file((efk_effect){
        .sounds = "1 \"a.wav\"",
        NODES({EFK_SPRITE, .position = "5 3. 3.", .sound = "1 0 1. 1. 0. 0. 0 1. -1. 10. 0 0"})});
    ct_buffer text;
    assert_int_equal(ct_document_write(document, "x.effect.json", &text, &error), CT_OK);
    ct_document_destroy(document);
    document = ct_document_read(text.bytes, text.size, "x.effect.json",
                                &(ct_document_options){.reporter = {hear}}, &error);
    assert_non_null(document);
    assert_string_equal(warnings, "");
    ct_document_destroy(document);
    ct_buffer_free(&text);
}

TEST(each_feature_that_is_left_out_gives_one_warning) {
    const efk_node node = {EFK_SPRITE, .position = "4 -1 1. 1. 0", .collision = "1 0*9",
                           .material = "128 -1 0 0 0"};
    PLAY(NODES(node, node));
    assert_string_equal(
        warnings,
        "node 1 and 1 more: material files (.efkmat) are not supported; it is drawn plain, "
        "with its first texture\n"
        "node 1 and 1 more: curve files (.efkcurve) are not supported; it stays where it "
        "is born\n"
        "node 1 and 1 more: collisions are not supported; it passes through\n");
    assert_int_equal(count_of(1), 1);
}

TEST(a_tree_or_an_equation_that_is_too_large_is_refused_with_its_offset) {
    efk_node nodes[CT_MAX_ELEMENT_DEPTH + 1];
    for (int i = 0; i <= CT_MAX_ELEMENT_DEPTH; i++) nodes[i] = (efk_node){.depth = i};
    PLAY(.nodes = nodes, .node_count = CT_MAX_ELEMENT_DEPTH);
    assert_null(read_file((efk_effect){.nodes = nodes, .node_count = CT_MAX_ELEMENT_DEPTH + 1}));
    assert_contains(error.message, "(at byte ");
    assert_contains(error.message, "at most 32 generations");

    int used = snprintf(script, sizeof script, "1 [0 1 1 21 0*4 11 1 1 0 4096 0");
    for (int i = 0; i < 20; i++)
        used += snprintf(script + used, sizeof script - (size_t)used, " 1 2 1 0 0 0 0%s",
                         i < 19 ? "" : "]");
    assert_null(read_file((efk_effect){.equations = script, NODES({.position = "0 [0 0.*3]"})}));
    assert_contains(error.message, "takes over 8192 bytes");
}

TEST(every_version_plays_and_is_written_as_json_that_does_too) {
    for (size_t i = 0; i < sizeof EFK_VERSIONS / sizeof *EFK_VERSIONS; i++) {
        ct_document *document = read_file(efk_rich_effect(EFK_VERSIONS[i]));
        if (!document) fail_msg("%s", error.message);
        ct_buffer text;
        assert_int_equal(ct_document_write(document, "x.effect.json", &text, &error), CT_OK);
        ct_document *copy = ct_document_read(text.bytes, text.size, "x.effect.json", NULL, &error);
        assert_non_null(copy);
        uint64_t hashes[2];
        for (int j = 0; j < 2; j++) {
            stop();
            stage = stage_effect(ct_document_effect(j ? copy : document), NULL);
            stage_run(&stage, 20, 25);
            hashes[j] = ct_world_hash(stage.world);
        }
        assert_int_equal(hashes[0], hashes[1]);
        ct_buffer_free(&text);
        ct_document_destroy(copy);
        ct_document_destroy(document);
    }
    stop();
}

RUN_TESTS(
    cmocka_unit_test(each_binding_takes_its_part_from_a_parent_that_moves_turns_and_grows),
    cmocka_unit_test(each_binding_goes_by_an_effect_that_the_game_moves_turns_and_scales),
    cmocka_unit_test(births_spread_along_a_moving_parent_from_version_1705),
    cmocka_unit_test(the_least_interval_holds_all_but_the_first_back_for_a_frame),
    cmocka_unit_test(every_named_easing_follows_its_formula),
    cmocka_unit_test(an_easing_passes_its_middle_after_that_share_of_the_way),
    cmocka_unit_test(components_of_one_channel_share_their_draw),
    cmocka_unit_test(an_f_curve_holds_repeats_or_plays_backwards_outside_its_samples),
    cmocka_unit_test(a_percent_timeline_runs_on_past_the_life_of_a_particle_that_does_not_age),
    cmocka_unit_test(gravity_and_wind_sum_their_frames_at_the_magnification),
    cmocka_unit_test(a_push_and_an_attraction_act_along_their_lines_and_drag_slows),
    cmocka_unit_test(a_vortex_circles_anticlockwise_about_y),
    cmocka_unit_test(steering_turns_towards_the_parent_within_its_top_speed),
    cmocka_unit_test(triggers_start_stop_and_kill),
    cmocka_unit_test(a_burst_trigger_bears_up_to_the_count),
    cmocka_unit_test(a_parents_death_starts_a_group),
    cmocka_unit_test(a_fixed_value_follows_its_equation_and_a_drawn_one_keeps_its_first_result),
    cmocka_unit_test(each_rule_of_death_holds_in_its_frame),
    cmocka_unit_test(kill_zones_end_particles_where_they_cross),
    cmocka_unit_test(a_fade_after_death_runs_one_frame_late),
    cmocka_unit_test(an_empty_node_breaks_the_chain_of_colours),
    cmocka_unit_test(a_strip_on_its_groups_clock_scrolls_by_the_parents_age),
    cmocka_unit_test(a_level_of_detail_hides_a_node),
    cmocka_unit_test(a_sound_starts_once_after_its_delay_and_outlasts_its_particle),
    cmocka_unit_test(a_pan_puts_a_sound_to_that_side_of_the_listener_at_its_full_volume),
    cmocka_unit_test(a_model_birthplace_in_the_worlds_space_ignores_the_parent),
    cmocka_unit_test(a_tree_that_multiplies_without_end_is_held_by_the_budget),
    cmocka_unit_test(thinning_keeps_to_the_budget_whether_groups_are_few_or_small),
    cmocka_unit_test(what_is_placed_before_the_camera_converts_with_no_warning),
    cmocka_unit_test(each_feature_that_is_left_out_gives_one_warning),
    cmocka_unit_test(a_tree_or_an_equation_that_is_too_large_is_refused_with_its_offset),
    cmocka_unit_test(every_version_plays_and_is_written_as_json_that_does_too))
