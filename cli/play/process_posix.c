#define _POSIX_C_SOURCE 200809L

#include "cli/play/system.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

extern char **environ;

static volatile sig_atomic_t interruption;

double play_clock_ms(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

play_desktop play_desktop_of_system(void) {
    return (play_desktop){.may_exist = getenv("DISPLAY") || getenv("WAYLAND_DISPLAY") ||
                                       getenv("SDL_VIDEODRIVER")};
}

void play_forgo_speakers(void) {
    setenv("ALSOFT_DRIVERS", "null", 1);
}

static void note_interruption(int number) {
    interruption = number;
}

void play_catch_signals(void) {
    static const int ENDING[] = {SIGINT, SIGTERM, SIGHUP};
    struct sigaction noting = {.sa_handler = note_interruption}, before;
    for (size_t i = 0; i < sizeof ENDING / sizeof *ENDING; i++) {
        sigaction(ENDING[i], NULL, &before);
        if (before.sa_handler != SIG_IGN) sigaction(ENDING[i], &noting, NULL);
    }
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}

bool play_is_interrupted(void) {
    return interruption != 0;
}

void play_pass_on_interrupt(void) {
    if (!interruption) return;
    signal(interruption, SIG_DFL);
    raise(interruption);
}

int play_child_start(play_child *child, const char *const *arguments) {
    int ends[2];
    if (pipe(ends) != 0) return errno;
    for (int i = 0; i < 2; i++) fcntl(ends[i], F_SETFD, FD_CLOEXEC);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[0], STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, STDERR_FILENO, STDOUT_FILENO);
    pid_t id = 0;
    int code = posix_spawnp(&id, arguments[0], &actions, NULL, (char *const *)arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[0]);

    *child = (play_child){.input = code ? NULL : fdopen(ends[1], "wb"), .id = code ? 0 : id};
    if (child->input) return 0;
    close(ends[1]);
    play_child_abandon(child);
    return code ? code : ENOMEM;
}

bool play_child_finish(play_child *child) {
    bool written = child->input && !ferror(child->input);
    if (child->input && fclose(child->input) != 0) written = false;
    int status = 0;
    pid_t ended = 0;
    do {
        ended = waitpid((pid_t)child->id, &status, 0);
    } while (ended < 0 && errno == EINTR);
    *child = (play_child){0};
    return written && ended > 0 && WIFEXITED(status) && WEXITSTATUS(status) == 0;
}

void play_child_abandon(play_child *child) {
    if (!child->id) return;
    kill((pid_t)child->id, SIGKILL);
    play_child_finish(child);
}
