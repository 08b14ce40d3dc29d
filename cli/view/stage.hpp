// What is being played, and the moment that it is at. Runs are deterministic, so any moment can be
// reached by playing again from the start.
#ifndef CT_CLI_VIEW_STAGE_HPP
#define CT_CLI_VIEW_STAGE_HPP

#include "cli/view/c_api.hpp"

#include <string>
#include <vector>

namespace view {

// What the timeline shows of one frame.
struct frame_note {
    int particles = 0;
    bool launch = false, hit = false, sound = false;
};

class stage {
  public:
    stage(cli_context *context, const play_options &given, ct_tasks threads);
    stage(const stage &) = delete;
    stage &operator=(const stage &) = delete;
    ~stage();

    // Each prints its own message when it fails.
    bool open_painter();
    // Plays something else from its start. If that cannot be played, what was playing goes on.
    bool play(const std::string &name);
    // Plays the same moment again, after a definition or a choice has changed. With `measure` it
    // also finds the length again, which takes a dry run.
    bool refresh(bool measure);
    void reset_camera();

    void advance(double elapsed_ms);
    void seek(int frame);
    void set_paused(bool pause);
    void move_target(int index, ct_vec3 position);
    bool paint(float aspect);

    bool is_loaded() const {
        return run.world != nullptr;
    }
    bool has_targets() const {
        return is_loaded() && run.targets[0].actor.id != 0;
    }

    std::string what, caster, target, action; // empty for the default
    play_options options;
    play_subject subject{};
    play_plan plan{};
    play_run run{};
    play_painter painter{};
    std::vector<frame_note> notes; // by frame
    float speed = 1;
    double step_ms = 0, frame_ms = 16; // what a step and a picture have taken of late
    bool paused = false, muted = false, finished = false;

  private:
    bool load(play_plan *measured);
    bool restart();
    void step(bool audible);
    void stop();

    cli_context *cli;
    ct_tasks tasks;
    play_soundtrack speakers{};
    bool has_speakers = true;
    double owed_ms = 0;
};

} // namespace view

#endif
