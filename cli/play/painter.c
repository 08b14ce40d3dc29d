#include "cli/play/painter.h"

#include "cantrip/recording.h"
#include <stdlib.h>

bool play_painter_open(play_painter *painter, const play_subject *subject, const play_plan *plan) {
    if (plan->is_blank) {
        cli_warn("%s draws nothing in %.0f ms", subject->options->what,
                 play_time_of(subject->options, plan->frames));
    }
    *painter = (play_painter){.figures = calloc(1, sizeof *painter->figures),
                              .shows_gizmos = subject->options->gizmos};
    if (!painter->figures) {
        cli_fail_with("out of memory");
        return false;
    }
    ct_error error = {0};
    ct_gl_def def = {.files = ct_assets_files(subject->assets), .reporter = subject->reporter};
    painter->preview = ct_preview_create(&def, &error);
    if (!painter->preview) cli_fail(&error);
    return painter->preview;
}

void play_painter_close(play_painter *painter) {
    play_painter_forget(painter);
    ct_preview_destroy(painter->preview);
    play_thinning_free(&painter->thinning);
    free(painter->figures);
    *painter = (play_painter){0};
}

void play_painter_follow(play_painter *painter, const play_run *run) {
    if (!painter->gizmos && painter->shows_gizmos) {
        /* From as far away as a cast is seen, the joints' names would bury the figures. */
        unsigned hidden = run->subject->kind == PLAY_MODEL ? 0 : CT_GIZMO_JOINTS;
        painter->gizmos = ct_gizmos_create(run->world, CT_GIZMO_ALL & ~hidden);
    }
    if (painter->gizmos) painter->gizmo_list = ct_gizmos_update(painter->gizmos);
}

void play_painter_forget(play_painter *painter) {
    if (painter->gizmos) ct_gizmos_destroy(painter->gizmos);
    painter->gizmos = NULL;
    painter->gizmo_list = (ct_gizmo_list){0};
}

/* The picture keeps its own shape. */
static ct_view recorded_view(const play_run *run, const play_plan *plan) {
    ct_view view = ct_replay_get_progress(run->replay).view;
    view.aspect = plan->view.aspect;
    view.height_px = plan->view.height_px;
    if (view.fov_y == 0) view.fov_y = plan->view.fov_y;
    return view;
}

static bool draw(play_painter *painter, const ct_preview_scene *scene) {
    ct_error error = {0};
    if (ct_preview_draw(painter->preview, scene, &error) == CT_OK) return true;
    cli_fail(&error);
    return false;
}

bool play_paint_effects(play_painter *painter, const play_run *run, const play_plan *plan,
                        ct_color matte) {
    const ct_draw_list *effects =
        play_thin(&painter->thinning, ct_world_full_draw_list(run->world), plan);
    return draw(painter,
                &(ct_preview_scene){.view = plan->view,
                                    .screen = plan->screen,
                                    .effects = effects,
                                    .no_ground = true,
                                    .no_bloom = true,
                                    .matte = &matte,
                                    .meshes = ct_world_effect_meshes(run->world, effects)});
}

bool play_paint(play_painter *painter, const play_run *run, const play_plan *plan,
                const char *caption) {
    play_figures *figures = painter->figures;
    play_figures_gather(figures, run);
    const ct_draw_list *effects =
        play_thin(&painter->thinning, ct_world_full_draw_list(run->world), plan);
    ct_preview_scene scene = {
        .view = plan->view,
        .screen = plan->screen,
        .effects = effects,
        .ground_center = {plan->focus.x, plan->ground_height, plan->focus.z},
        .ground_radius = plan->ground_radius,
        .daylight = plan->daylight,
        .no_ground = plan->no_ground,
        .meshes = ct_world_meshes(run->world, effects),
        .limbs = figures->limbs,
        .limb_count = figures->limb_count,
        .gizmos = painter->shows_gizmos ? painter->gizmo_list : (ct_gizmo_list){0},
        .caption = caption,
    };
    if (run->replay) scene.view = recorded_view(run, plan);
    scene.view.position = ct_vec3_add(scene.view.position, run->shake);
    return draw(painter, &scene);
}
