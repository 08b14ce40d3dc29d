/* A whole small game: Space casts at the nearest of three foes, and 1 to 4 choose the skill.
 * Run build/examples/game/game from the folder that holds assets/. */
#include "renderer.h"

#include <SDL.h>
#include <cantrip/cantrip.h>
#include <cantrip/gl.h>
#include <cantrip/openal.h>
#include <stdio.h>
#include <stdlib.h>

enum { FOES = 3, SKILLS = 4, WIDTH = 800, HEIGHT = 400, LONGEST_FRAME_MS = 100 };
#define ORBIT_RADIANS_PER_MS 0.0003f

static const char *const SKILL_NAMES[SKILLS] = {"fireball", "frost_lance", "meteor", "starfall"};
static const ct_view CAMERA = {.position = {0, 3.2f, -7.5f},
                               .forward = {0, -0.3f, 1},
                               .fov_y = 0.7f,
                               .aspect = (float)WIDTH / HEIGHT,
                               .near_plane = 0.1f,
                               .far_plane = 100};
static const ct_vec3 MAGE_AT = {-4, 0, 0}, UP = {0, 1, 0};

static SDL_Window *window;
static ct_assets *assets;
static ct_world *world;
static ct_gl *gl;
static ct_openal *audio; /* NULL without a sound device */

static const ct_skill *skills[SKILLS];
static ct_actor mage, foes[FOES], nearest;
static int chosen, score;

static void print_warning(void *user, const ct_error *problem) {
    (void)user;
    fprintf(stderr, "%s\n", problem->message);
}

static void require(bool done, const char *message) {
    if (done) return;
    fprintf(stderr, "%s\n", message);
    exit(1);
}

static void open_window(void) {
    require(SDL_Init(SDL_INIT_VIDEO) == 0, "there is no display");
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_ES);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 0);
    window = SDL_CreateWindow("Game: Space casts; 1 to 4 choose", SDL_WINDOWPOS_CENTERED,
                              SDL_WINDOWPOS_CENTERED, WIDTH, HEIGHT, SDL_WINDOW_OPENGL);
    require(window && SDL_GL_CreateContext(window), "cannot open an OpenGL ES 3 window");
    SDL_GL_SetSwapInterval(1);
    require(renderer_start(), "cannot compile the shaders");
}

static void start_cantrip(void) {
    ct_error error = {0};
    ct_reporter reporter = {.warn = print_warning};
    assets = ct_assets_create(&(ct_assets_def){.reporter = reporter}, &error);
    require(assets && ct_assets_mount(assets, "assets", &error) == CT_OK, error.message);
    world = ct_world_create(&(ct_world_def){.seed = 7}, &error);
    require(world, error.message);

    ct_files files = ct_assets_files(assets);
    gl = ct_gl_create(&(ct_gl_def){.files = files, .reporter = reporter}, &error);
    require(gl, error.message);
    audio = ct_openal_create(&(ct_openal_def){.files = files, .reporter = reporter}, &error);
    if (!audio) print_warning(NULL, &error);
}

static void load_level(void) {
    ct_error error = {0};
    for (int i = 0; i < SKILLS; i++) {
        skills[i] = ct_assets_skill(assets, SKILL_NAMES[i], &error);
        require(skills[i], error.message);
    }
    const ct_rig *figure = ct_assets_rig(assets, "character", &error);
    require(figure, error.message);
    for (int i = 0; i <= FOES; i++) {
        ct_actor actor = ct_actor_create(world, &(ct_actor_def){.rig = figure});
        ct_actor_play(world, actor, &(ct_play_def){.action = "idle", .loop = true}, NULL);
        *(i < FOES ? &foes[i] : &mage) = actor;
    }
}

/* The attack waits for the animation, which signals it as the hand comes forward. */
static void cast(void) {
    ct_cast_def def = {.skill = skills[chosen],
                       .caster = mage,
                       .targets = &(ct_target){.actor = nearest, .damage = 10},
                       .target_count = 1,
                       .wait_for_signal = true};
    ct_play_def wind_up = {.action = "cast", .next = "idle", .signal = ct_cast(world, &def)};
    ct_actor_play(world, mage, &wind_up, NULL);
}

/* False once the player has left. */
static bool take_input(void) {
    for (SDL_Event event; SDL_PollEvent(&event);) {
        SDL_Keycode key = event.type == SDL_KEYDOWN ? event.key.keysym.sym : SDLK_UNKNOWN;
        if (event.type == SDL_QUIT || key == SDLK_ESCAPE) return false;
        if (key >= SDLK_1 && key < SDLK_1 + SKILLS) chosen = key - SDLK_1;
        if (key == SDLK_SPACE) cast();
    }
    return true;
}

static void place(ct_actor actor, ct_vec3 at, ct_vec3 facing) {
    float yaw = ct_atan2(facing.x - at.x, facing.z - at.z);
    ct_actor_move(world, actor, at, ct_quat_from_axis(UP, yaw));
}

static void move_actors(void) {
    float turn = (float)ct_world_time_ms(world) * ORBIT_RADIANS_PER_MS, least = INFINITY;
    for (int i = 0; i < FOES; i++) {
        float angle = turn + 2 * CT_PI * (float)i / FOES;
        ct_vec3 at = {3 + 2 * ct_cos(angle), 0, 1.5f + 2 * ct_sin(angle)};
        place(foes[i], at, MAGE_AT);
        if (ct_vec3_distance(at, MAGE_AT) >= least) continue;
        least = ct_vec3_distance(at, MAGE_AT);
        nearest = foes[i];
        place(mage, MAGE_AT, at);
    }
}

static void add_score(float damage) {
    char title[32];
    score += (int)damage;
    snprintf(title, sizeof title, "Game: %d points", score);
    SDL_SetWindowTitle(window, title);
}

static void react(const ct_event *event, ct_view *view) {
    if (event->type == CT_EVENT_HIT) {
        ct_actor_play(world, event->target, &(ct_play_def){.action = "hit", .next = "idle"}, NULL);
    }
    if (event->type == CT_EVENT_DAMAGE) add_score(event->damage);
    if (event->type == CT_EVENT_SHAKE) {
        view->position = ct_vec3_add(view->position, event->shake.offset);
    }
}

static void run_frame(double frame_ms) {
    ct_view view = CAMERA;
    move_actors();
    ct_world_set_view(world, &view);
    ct_world_step(world, frame_ms);

    ct_events events = ct_world_events(world);
    for (int i = 0; i < events.count; i++) react(&events.items[i], &view);
    if (audio) ct_openal_play(audio, ct_world_sounds(world));

    const ct_draw_list *effects = ct_world_full_draw_list(world);
    renderer_draw(&view, ct_world_meshes(world, effects));
    ct_gl_draw(gl, effects, &(ct_gl_frame){.view = view});
}

int main(void) {
    open_window();
    start_cantrip();
    load_level();
    move_actors();
    for (Uint64 last_ms = SDL_GetTicks64(); take_input();) {
        Uint64 now_ms = SDL_GetTicks64();
        run_frame((double)SDL_min(now_ms - last_ms, LONGEST_FRAME_MS));
        last_ms = now_ms;
        SDL_GL_SwapWindow(window);
    }
    ct_openal_destroy(audio);
    ct_gl_destroy(gl);
    ct_world_destroy(world);
    ct_assets_destroy(assets);
    SDL_Quit();
    return 0;
}
