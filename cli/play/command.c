#include "cantrip/threads.h"
#include "cli/commands.h"
#include "cli/play/explain.h"
#include "cli/play/record.h"
#include "cli/play/system.h"
#include "cli/play/window.h"
#include "cli/view/view.h"

static bool open_window(cli_context *cli, const play_subject *subject, const play_plan *plan) {
#ifdef CANTRIP_HAS_VIEWER
    (void)plan;
    return view_run(cli, subject->options, subject->tasks);
#else
    (void)cli;
    return play_in_window(subject, plan);
#endif
}

static bool perform(cli_context *cli, const play_subject *subject, const play_plan *plan) {
    const play_options *options = subject->options;
    if (options->explain && !play_explain(subject, plan)) return false;
    if (options->output_count > 0 || options->log || options->stats || options->record) {
        return play_record(subject, plan);
    }
    if (play_has_display()) return open_window(cli, subject, plan);
    if (options->explain) return true;
    cli_fail_with("there is no display to open a window on; add --out FILE (.png, .gif, .mp4 or "
                  ".wav), --log - or --stats");
    return false;
}

static bool can_sample(const play_subject *subject) {
    if (subject->options->sample_count == 0 ||
        (subject->kind == PLAY_EFFECT && !subject->recording))
        return true;
    cli_fail_with("--sample needs an effect to play");
    return false;
}

static bool start_threads(play_subject *subject) {
    ct_error error = {0};
    if (ct_thread_pool_start((int)subject->options->threads, &subject->tasks, &error) == CT_OK)
        return true;
    cli_fail(&error);
    return false;
}

int play_command(cli_context *cli, cli_arguments arguments) {
    play_options options;
    if (!play_parse(cli, arguments, &options)) return cli->status;
    play_subject subject;
    play_plan plan;
    bool done = play_load(cli, &options, &subject) && can_sample(&subject) &&
                start_threads(&subject) && play_plan_make(&plan, &subject) &&
                perform(cli, &subject, &plan);
    ct_thread_pool_stop(&subject.tasks);
    play_unload(&subject);
    return done ? CLI_DONE : CLI_BAD_INPUT;
}
