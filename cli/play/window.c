#include "cli/play/window.h"

#include "cli/play/painter.h"
#include "cli/play/soundtrack.h"
#include "cli/play/system.h"

#include <GLES3/gl3.h>
#include <SDL.h>

enum { REST_MS = 600, LONGEST_LAG_MS = 100, HINT_MS = 5000, SHORTEST_FRAME_MS = 4 };
#define TURN_A_PIXEL 0.006f
#define ZOOM_A_NOTCH 0.9f

static const char HINT[] =
    "drag: turn   wheel: zoom   space: pause   right: step   G: gizmos   R: replay";

typedef struct viewer {
    const play_subject *subject;
    play_plan plan; /* its view follows the mouse */
    SDL_Window *window;
    SDL_GLContext context;
    play_painter painter;
    play_soundtrack speakers;
    play_run run;
    double owed_ms; /* real time that has not been stepped yet */
    bool paused, closed, replay;
} viewer;

bool play_has_display(void) {
    /* Left to itself SDL would complain of each kind that is absent, or take over the console. */
    if (!play_desktop_of_system().may_exist) return false;
    SDL_SetHint("SDL_WINDOWS_DPI_SCALING", "1");
    if (SDL_Init(SDL_INIT_VIDEO) == 0) {
        const char *driver = SDL_GetCurrentVideoDriver();
        if (SDL_strcmp(driver, "offscreen") != 0 && SDL_strcmp(driver, "dummy") != 0) return true;
    }
    SDL_Quit();
    return false;
}

bool play_window_open(const char *title, int width, int height, SDL_Window **window,
                      void **context) {
    bool is_desktop = play_desktop_of_system().has_desktop_gl;
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, is_desktop
                                                         ? SDL_GL_CONTEXT_PROFILE_COMPATIBILITY
                                                         : SDL_GL_CONTEXT_PROFILE_ES);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, is_desktop ? 4 : 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, is_desktop ? 3 : 0);
    SDL_GL_SetAttribute(SDL_GL_RED_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_GREEN_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_BLUE_SIZE, 8);
    SDL_Rect screen;
    Uint32 flags = SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI;
    if (SDL_GetDisplayUsableBounds(0, &screen) == 0 && (width > screen.w || height > screen.h)) {
        flags |= SDL_WINDOW_MAXIMIZED; /* or its title bar would be off the screen */
        width = SDL_min(width, screen.w);
        height = SDL_min(height, screen.h);
    }
    *window = SDL_CreateWindow(title, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, width, height,
                               flags);
    *context = *window ? SDL_GL_CreateContext(*window) : NULL;
    if (!*context) {
        cli_fail_with("cannot open an OpenGL %s window: %s; try --out FILE.gif",
                      is_desktop ? "4.3" : "ES 3", SDL_GetError());
        return false;
    }
    SDL_GL_SetSwapInterval(1);
    return true;
}

void play_window_close(SDL_Window *window, void *context) {
    if (context) SDL_GL_DeleteContext(context);
    if (window) SDL_DestroyWindow(window);
    SDL_Quit();
}

static bool open_window(viewer *v) {
    const play_options *options = v->subject->options;
    char title[256];
    snprintf(title, sizeof title, "Cantrip: %s", options->what);
    return play_window_open(title, options->width, options->height, &v->window, &v->context) &&
           play_painter_open(&v->painter, v->subject, &v->plan);
}

static void step(viewer *v) {
    play_run_step(&v->run);
    play_painter_follow(&v->painter, &v->run);
    if (v->speakers.audio) ct_openal_play(v->speakers.audio, ct_world_sounds(v->run.world));
}

/* A player serves one world, so each showing has its own. */
static bool start_again(viewer *v) {
    bool first = !v->run.world, audible = first || v->speakers.audio;
    play_soundtrack_close(&v->speakers);
    play_painter_forget(&v->painter);
    play_run_end(&v->run);
    play_subject subject = *v->subject;
    if (!first) subject.reporter = (ct_reporter){0};
    ct_error error = {0};
    if (audible && !play_soundtrack_open(&v->speakers, &subject, false, &error)) {
        cli_warn("%s; playing without sound", error.message);
    }
    v->owed_ms = 0;
    v->replay = false;
    if (!play_run_begin(&v->run, v->subject, &v->plan.view)) return false;
    step(v);
    return true;
}

static void press(viewer *v, SDL_Keycode key) {
    if (key == SDLK_ESCAPE || key == SDLK_q) v->closed = true;
    if (key == SDLK_SPACE) v->paused = !v->paused;
    if (key == SDLK_r) v->replay = true;
    if (key == SDLK_g) v->painter.shows_gizmos = !v->painter.shows_gizmos;
    if (key == SDLK_RIGHT) {
        v->paused = true;
        step(v);
    }
}

static void take_input(viewer *v) {
    for (SDL_Event event; SDL_PollEvent(&event);) {
        if (event.type == SDL_QUIT) v->closed = true;
        if (event.type == SDL_KEYDOWN) press(v, event.key.keysym.sym);
        if (event.type == SDL_MOUSEWHEEL) {
            play_orbit(&v->plan, 0, 0, powf(ZOOM_A_NOTCH, (float)event.wheel.y));
        }
        if (event.type == SDL_MOUSEMOTION && event.motion.state) {
            play_orbit(&v->plan, (float)event.motion.xrel * TURN_A_PIXEL,
                       (float)event.motion.yrel * TURN_A_PIXEL, 1);
        }
    }
}

static void catch_up(viewer *v, double elapsed_ms) {
    const play_options *options = v->subject->options;
    double step_ms = 1000 / options->fps;
    bool once = options->time_ms >= 0;
    int last = v->plan.frames + (once ? 0 : play_frame_at(options, REST_MS));
    if (v->paused) return;
    v->owed_ms += fmin(elapsed_ms, LONGEST_LAG_MS);
    while (v->owed_ms >= step_ms) {
        v->owed_ms -= step_ms;
        if (v->run.frame >= last) {
            *(once ? &v->closed : &v->replay) = true;
            return;
        }
        step(v);
    }
}

static bool show(viewer *v, bool with_hint) {
    int width = 0, height = 0;
    SDL_GL_GetDrawableSize(v->window, &width, &height);
    if (width <= 0 || height <= 0) return true;
    play_reshape(&v->plan, (float)width / (float)height);
    ct_world_set_view(v->run.world, &v->plan.view);

    char time[32];
    snprintf(time, sizeof time, "%.0f ms", v->run.time_ms);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glViewport(0, 0, width, height);
    if (!play_paint(&v->painter, &v->run, &v->plan, v->paused ? time : with_hint ? HINT : NULL)) {
        return false;
    }
    SDL_GL_SwapWindow(v->window);
    return true;
}

bool play_in_window(const play_subject *subject, const play_plan *plan) {
    viewer v = {.subject = subject, .plan = *plan};
    bool going = open_window(&v) && start_again(&v);
    double opened_ms = play_clock_ms(), before_ms = opened_ms;
    while (going && !v.closed) {
        going = show(&v, before_ms - opened_ms < HINT_MS);
        if (play_clock_ms() - before_ms < SHORTEST_FRAME_MS) SDL_Delay(SHORTEST_FRAME_MS);
        take_input(&v);
        double now_ms = play_clock_ms();
        catch_up(&v, now_ms - before_ms);
        before_ms = now_ms;
        if (going && v.replay) going = start_again(&v);
    }
    play_soundtrack_close(&v.speakers);
    play_painter_close(&v.painter);
    play_run_end(&v.run);
    play_window_close(v.window, v.context);
    return going;
}
