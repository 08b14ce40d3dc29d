/* A small arena with walls in Bullet, foes who dodge, and the nine skills that can miss. WASD
 * walks, the mouse aims, its button casts and holds, 1 to 9 choose and G shows the gizmos. Run
 * build/examples/arena/arena from the folder that holds assets/. */
#include "rules.h"

#include <SDL.h>
#include <cantrip/openal.h>
#include <cantrip/preview.h>
#include <stdio.h>

enum { WIDTH = 960, HEIGHT = 540, LONGEST_FRAME_MS = 100, MOST_POINTS = 128, MOST_LOGS = 128 };

static const ct_view CAMERA = {.position = {0, 14, -12.5f},
                               .forward = {0, -1.15f, 1},
                               .fov_y = 0.74f,
                               .aspect = (float)WIDTH / HEIGHT};

static ct_vec3 ground_under(int x, int y) {
    const float reach = ct_sin(CAMERA.fov_y / 2) / ct_cos(CAMERA.fov_y / 2);
    const ct_transform eye = ct_transform_facing(ct_vec3_unit(CAMERA.forward), CAMERA.position);
    const ct_vec3 ray =
        ct_transform_vector(&eye, ct_vec3_of((2 * (float)x / WIDTH - 1) * reach * CAMERA.aspect,
                                             (1 - 2 * (float)y / HEIGHT) * reach, 1));
    return ct_vec3_add_scaled(eye.origin, ray, -eye.origin.y / ray.y);
}

/* False once the player has left. A click within one frame still counts. */
static bool take_input(input *in, bool *shows_gizmos) {
    bool clicked = false;
    for (SDL_Event event; SDL_PollEvent(&event);) {
        const SDL_Keycode key = event.type == SDL_KEYDOWN ? event.key.keysym.sym : SDLK_UNKNOWN;
        if (event.type == SDL_QUIT || key == SDLK_ESCAPE) return false;
        if (key >= SDLK_1 && key <= SDLK_9) in->skill = key - SDLK_1;
        if (key == SDLK_g) *shows_gizmos = !*shows_gizmos;
        clicked |= event.type == SDL_MOUSEBUTTONDOWN;
    }
    int x, y;
    const Uint8 *keys = SDL_GetKeyboardState(NULL);
    in->fires = SDL_GetMouseState(&x, &y) || clicked;
    in->cursor = ground_under(x, y);
    in->walk = ct_vec3_unit(ct_vec3_of((float)(keys[SDL_SCANCODE_D] - keys[SDL_SCANCODE_A]), 0,
                                       (float)(keys[SDL_SCANCODE_W] - keys[SDL_SCANCODE_S])));
    return true;
}

/* Each wall is drawn as a stack of logs. */
static int stack_logs(ct_preview_limb logs[MOST_LOGS]) {
    int count = 0;
    for (const ct_box *box = WALL_BOXES; box < WALL_BOXES + WALLS; box++) {
        const float radius = ct_min(box->max.x - box->min.x, box->max.z - box->min.z) / 2;
        for (int i = 1; (float)i * 1.5f * radius < box->max.y + radius / 2; i++) {
            const float y = ((float)i * 1.5f - 0.5f) * radius;
            logs[count++] = (ct_preview_limb){{box->min.x + radius, y, box->min.z + radius},
                                              {box->max.x - radius, y, box->max.z - radius},
                                              radius,
                                              radius,
                                              {140, 108, 80, 255}};
        }
    }
    return count;
}

static void draw(ct_preview *preview, const arena *a, const input *in, const ct_gizmo_list *gizmos,
                 const char *caption) {
    ct_vec3 points[MOST_POINTS];
    ct_gizmo_line lines[MOST_POINTS];
    ct_preview_limb logs[MOST_LOGS];
    const int count = SDL_min(arena_aim_line(a, in, points, MOST_POINTS), MOST_POINTS) - 1;
    for (int i = 0; i < count; i++)
        lines[i] = (ct_gizmo_line){points[i], points[i + 1], {255, 255, 255, 70}};
    const ct_draw_list *effects = ct_world_full_draw_list(a->world);
    ct_preview_draw(
        preview,
        &(ct_preview_scene){
            .view = CAMERA,
            .effects = effects,
            .ground_radius = 16,
            .meshes = ct_world_meshes(a->world, effects),
            .limbs = logs,
            .limb_count = stack_logs(logs),
            .gizmos = gizmos ? *gizmos : (ct_gizmo_list){lines, .line_count = SDL_max(count, 0)},
            .caption = caption},
        NULL);
}

static void play(SDL_Window *window, arena *a, ct_preview *preview, ct_openal *audio) {
    ct_gizmos *gizmos =
        ct_gizmos_create(a->world, CT_GIZMO_PATHS | CT_GIZMO_COLLIDERS | CT_GIZMO_CONTACTS);
    input in = {0};
    bool shows_gizmos = false;
    ct_world_set_view(a->world, &CAMERA);
    for (Uint64 last_ms = SDL_GetTicks64(); gizmos && take_input(&in, &shows_gizmos);) {
        const Uint64 now_ms = SDL_GetTicks64();
        arena_step(a, &in, (double)SDL_min(now_ms - last_ms, LONGEST_FRAME_MS));
        last_ms = now_ms;
        if (audio) ct_openal_play(audio, ct_world_sounds(a->world));
        char title[100];
        snprintf(title, sizeof title, "Arena: %s; %.0f damage, %d kills, %d dodges",
                 SKILL_NAMES[in.skill], a->damage, a->kills, a->dodges);
        SDL_SetWindowTitle(window, title);
        const ct_gizmo_list list = ct_gizmos_update(gizmos);
        draw(preview, a, &in, shows_gizmos ? &list : NULL, title);
        SDL_GL_SwapWindow(window);
    }
    ct_gizmos_destroy(gizmos);
}

static SDL_Window *open_window(void) {
    if (SDL_Init(SDL_INIT_VIDEO) != 0) return NULL;
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_ES);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_Window *window = SDL_CreateWindow("Arena", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                          WIDTH, HEIGHT, SDL_WINDOW_OPENGL);
    return window && SDL_GL_CreateContext(window) ? window : NULL;
}

int main(void) {
    ct_error error = {.message = "cannot open an OpenGL ES 3 window"};
    arena a = {0};
    SDL_Window *window = open_window();
    ct_assets *assets = window ? ct_assets_create(NULL, &error) : NULL;
    ct_preview *preview = NULL;
    if (assets && ct_assets_mount(assets, "assets", &error) == CT_OK &&
        arena_open(&a, assets, &error))
        preview = ct_preview_create(&(ct_gl_def){.files = ct_assets_files(assets)}, &error);
    if (!preview) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    ct_openal *audio = ct_openal_create(&(ct_openal_def){.files = ct_assets_files(assets)}, NULL);
    SDL_GL_SetSwapInterval(1);
    play(window, &a, preview, audio);
    ct_openal_destroy(audio);
    ct_preview_destroy(preview);
    arena_close(&a);
    ct_assets_destroy(assets);
    SDL_Quit();
    return 0;
}
