#include "cli/gallery/thumbnail.h"

#include "cli/output.h"

#include <stb_image_write.h>
#include <stdlib.h>
#include <string.h>

enum { FPS = 30, QUALITY = 85, FRAME_PIXELS = GALLERY_WIDTH * GALLERY_HEIGHT };
/* Nearer than usual, so that a cast fills a small picture. */
#define RANGE_M 5.0f

bool gallery_camera_open(gallery_camera *camera, cli_context *cli) {
    play_options *options = &camera->options;
    *options = play_default_options();
    options->fps = FPS;
    options->width = GALLERY_WIDTH;
    options->height = GALLERY_HEIGHT;
    options->to[0].z = RANGE_M;
    ct_error error = {0};
    camera->pixels = calloc((size_t)GALLERY_MOST_FRAMES * FRAME_PIXELS, sizeof *camera->pixels);
    if (camera->pixels) camera->offscreen = ct_offscreen_create(&error);
    if (!camera->offscreen) {
        cli_fail_with("%s", camera->pixels ? error.message : "out of memory");
        return false;
    }
    play_subject nothing = {.options = options, .assets = cli->assets};
    return play_painter_open(&camera->painter, &nothing, &(play_plan){0});
}

void gallery_camera_close(gallery_camera *camera) {
    play_painter_close(&camera->painter);
    ct_offscreen_destroy(camera->offscreen);
    free(camera->pixels);
    *camera = (gallery_camera){0};
}

static gallery_thumbnail film(gallery_camera *camera, play_run *run, const play_plan *plan) {
    int span = plan->last_ink - plan->first_ink + 1;
    int stride = (span + GALLERY_MOST_FRAMES - 1) / GALLERY_MOST_FRAMES, most_light = 0;
    gallery_thumbnail made = {.length_ms = play_time_of(&camera->options, span),
                              .is_blank =
                                  plan->drawn.min.x > plan->drawn.max.x && !plan->no_ground};
    for (int frame = plan->first_ink; frame <= plan->last_ink; frame += stride) {
        while (run->frame < frame) play_run_step(run);
        if (ct_offscreen_begin(camera->offscreen, GALLERY_WIDTH, GALLERY_HEIGHT, NULL) != CT_OK ||
            !play_paint(&camera->painter, run, plan, NULL)) {
            return (gallery_thumbnail){0};
        }
        const ct_color *pixels = ct_offscreen_read(camera->offscreen).pixels;
        memcpy(camera->pixels + (size_t)made.frames * FRAME_PIXELS, pixels,
               FRAME_PIXELS * sizeof *pixels);
        int light = 0;
        for (int i = 0; i < FRAME_PIXELS; i++) light += pixels[i].r + pixels[i].g + pixels[i].b;
        if (light > most_light) {
            most_light = light;
            made.fullest = made.frames;
        }
        made.frames++;
    }
    return made;
}

gallery_thumbnail gallery_shoot(gallery_camera *camera, cli_context *cli, const char *name) {
    camera->options.what = name;
    play_subject subject;
    play_plan plan;
    play_run run = {0};
    gallery_thumbnail made = {0};
    if (play_load(cli, &camera->options, &subject) && play_plan_make(&plan, &subject) &&
        play_run_begin(&run, &subject, &plan.view)) {
        made = film(camera, &run, &plan);
    }
    play_run_end(&run);
    play_unload(&subject);
    ct_preview_forget_textures(camera->painter.preview);
    return made;
}

static void write_bytes(void *stream, void *bytes, int size) {
    fwrite(bytes, 1, (size_t)size, stream);
}

bool gallery_write_thumbnail(const gallery_camera *camera, int frames, const char *path,
                             cli_overwrite overwrite) {
    cli_output output = {0};
    if (!cli_make_parent_folders(path) || !cli_output_open(&output, path, overwrite)) return false;
    stbi_write_jpg_to_func(write_bytes, output.stream, GALLERY_WIDTH, frames * GALLERY_HEIGHT,
                           sizeof *camera->pixels, camera->pixels, QUALITY);
    return cli_output_commit(&output);
}
