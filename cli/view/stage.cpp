#include "cli/view/stage.hpp"

#include <algorithm>

namespace view {
namespace {

constexpr double REST_MS = 600, LONGEST_LAG_MS = 100;

const char *or_null(const std::string &text) {
    return text.empty() ? nullptr : text.c_str();
}

} // namespace

stage::stage(cli_context *context, const play_options &given, ct_tasks threads)
    : caster(given.caster ? given.caster : ""), target(given.target ? given.target : ""),
      action(given.action ? given.action : ""), options(given), cli(context), tasks(threads) {
}

stage::~stage() {
    stop();
    play_painter_close(&painter);
}

bool stage::open_painter() {
    play_subject nothing{};
    nothing.options = &options;
    nothing.assets = cli->assets;
    nothing.reporter = cli->reporter;
    return play_painter_open(&painter, &nothing, &plan);
}

void stage::stop() {
    play_soundtrack_close(&speakers);
    play_painter_forget(&painter);
    play_run_end(&run);
    play_unload(&subject);
}

bool stage::load(play_plan *measured) {
    bool swings = subject.swings;
    stop();
    options.what = what.c_str();
    options.caster = or_null(caster);
    options.target = or_null(target);
    options.action = or_null(action);
    if (!play_load(cli, &options, &subject)) return false;
    subject.tasks = tasks;
    subject.swings = swings && !measured;
    return (!measured || play_plan_make(measured, &subject)) && restart();
}

bool stage::play(const std::string &name) {
    std::string before = what, action_before = action;
    if (!before.empty()) action.clear();
    what = name;
    play_plan measured{};
    if (load(&measured)) {
        plan = measured;
        notes.clear();
        step(!paused);
        return true;
    }
    what = before;
    action = action_before;
    if (!what.empty()) refresh(true);
    return false;
}

bool stage::refresh(bool measure) {
    int frame = run.frame;
    play_plan measured{};
    if (!load(measure ? &measured : nullptr)) return false;
    if (measure) plan.frames = measured.frames;
    notes.clear();
    seek(frame);
    return true;
}

void stage::reset_camera() {
    play_plan measured{};
    if (is_loaded() && play_plan_make(&measured, &subject)) plan = measured;
}

// A player serves one world, so each showing has its own.
bool stage::restart() {
    play_soundtrack_close(&speakers);
    play_painter_forget(&painter);
    play_run_end(&run);
    owed_ms = 0;
    if (play_run_begin(&run, &subject, &plan.view)) return true;
    play_run_end(&run);
    return false;
}

void stage::step(bool audible) {
    double cost_ms = run.step_cost_ms;
    ct_world_set_view(run.world, &plan.view);
    play_run_step(&run);
    step_ms += (run.step_cost_ms - cost_ms - step_ms) / 8;
    play_painter_follow(&painter, &run);

    frame_note note;
    note.particles = ct_world_get_stats(run.world).particles;
    ct_events events = ct_world_events(run.world);
    for (int i = 0; i < events.count; i++) {
        note.launch |= events.items[i].type == CT_EVENT_FLYING;
        note.hit |= events.items[i].type == CT_EVENT_HIT;
    }
    ct_sounds sounds = ct_world_sounds(run.world);
    for (int i = 0; i < sounds.count; i++) note.sound |= sounds.items[i].action == CT_VOICE_START;
    notes.resize(std::max(notes.size(), size_t(run.frame) + 1));
    notes[run.frame] = note;

    if (!audible || muted) {
        play_soundtrack_close(&speakers);
        return;
    }
    ct_error error{};
    if (note.sound && has_speakers && !speakers.audio) {
        has_speakers = play_soundtrack_open(&speakers, &subject, false, &error);
        if (!has_speakers) cli_warn("%s; playing without sound", error.message);
    }
    if (speakers.audio) ct_openal_play(speakers.audio, sounds);
}

void stage::seek(int frame) {
    frame = std::clamp(frame, 1, std::max(plan.frames, 1));
    if (!is_loaded() || (frame < run.frame && !restart())) return;
    while (run.frame < frame) step(false);
}

void stage::set_paused(bool pause) {
    paused = pause;
    if (pause) play_soundtrack_close(&speakers);
}

void stage::advance(double elapsed_ms) {
    if (paused || !is_loaded()) return;
    frame_ms += (elapsed_ms - frame_ms) / 8;
    bool once = options.time_ms >= 0;
    int last = plan.frames + (once ? 0 : play_frame_at(&options, REST_MS * speed));
    owed_ms += std::min(elapsed_ms, LONGEST_LAG_MS) * speed;
    while (owed_ms >= 1000 / options.fps) {
        owed_ms -= 1000 / options.fps;
        finished = once && run.frame >= last;
        if (finished || (run.frame >= last && !restart())) return;
        step(true);
    }
}

// While it plays the actor itself moves, so that a shot in flight can be seen to follow.
void stage::move_target(int index, ct_vec3 position) {
    options.to[index] = position;
    if (paused) {
        int frame = run.frame;
        if (restart()) seek(frame);
        return;
    }
    ct_vec3 heading = ct_vec3_sub(options.from, position);
    ct_actor_move(run.world, run.targets[index].actor, position,
                  ct_quat_from_axis({0, 1, 0}, ct_atan2(heading.x, heading.z)));
}

bool stage::paint(float aspect) {
    if (!is_loaded()) return true;
    play_reshape(&plan, aspect);
    ct_world_set_view(run.world, &plan.view);
    // The viewer writes the labels itself, in a font that has Chinese.
    play_painter unlabelled = painter;
    unlabelled.gizmo_list.label_count = 0;
    return play_paint(&unlabelled, &run, &plan, nullptr);
}

} // namespace view
