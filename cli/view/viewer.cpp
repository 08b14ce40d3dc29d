// The viewer's loop, its layout and its keys.
#include "cli/view/viewer.hpp"

#include <algorithm>

namespace view {
namespace {

constexpr int USUAL_WIDTH = 1360, USUAL_HEIGHT = 768;
constexpr float LEFT_WIDTH = 260, RIGHT_WIDTH = 360, TIMELINE_HEIGHT = 88, CAST_HEIGHT = 256;
// In a smaller window the picture is all that there is room for.
constexpr float LEAST_WIDTH = 800, LEAST_HEIGHT = 400, LEAST_TIMELINE_WIDTH = 620;
constexpr double WATCH_MS = 100, NEWS_MS = 3000, PROBLEMS_MS = 6000, SHORTEST_FRAME_MS = 4;
constexpr size_t MOST_PROBLEMS = 200;

struct area {
    ImVec2 corner, size;
};

void hear(void *user, const char *message) {
    std::vector<std::string> &problems = static_cast<viewer *>(user)->problems;
    if (problems.size() < MOST_PROBLEMS &&
        std::find(problems.begin(), problems.end(), message) == problems.end()) {
        problems.emplace_back(message);
        static_cast<viewer *>(user)->problems_until_ms = play_clock_ms() + PROBLEMS_MS;
    }
}

bool pressed(SDL_Keycode key) {
    return ImGui::IsKeyPressed(key, false);
}

void take_shortcuts(viewer &v) {
    const ImGuiIO &io = ImGui::GetIO();
    if (pressed(SDLK_s)) v.save();
    if (pressed(SDLK_f)) v.shows_panels = v.focus_search = true;
    if (pressed(SDLK_e)) v.shows_panels = v.focus_field_search = true;
    if (pressed(SDLK_q)) v.closing = true;
    if (ImGui::IsAnyItemActive()) return;
    if (ImGui::IsKeyPressed(SDLK_z)) io.KeyShift ? v.bench.redo() : v.bench.undo();
    if (ImGui::IsKeyPressed(SDLK_y)) v.bench.redo();
}

void take_keys(viewer &v) {
    stage &show = v.show;
    if (ImGui::GetIO().KeyCtrl) {
        take_shortcuts(v);
        return;
    }
    if (ImGui::IsAnyItemActive() || ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup)) return;
    if (pressed(SDLK_q) || pressed(SDLK_ESCAPE)) v.closing = true;
    if (pressed(SDLK_SPACE)) show.set_paused(!show.paused);
    if (pressed(SDLK_r)) show.seek(1);
    if (pressed(SDLK_g)) toggle_gizmos(v);
    if (pressed(SDLK_i)) v.shows_inspector = !v.shows_inspector;
    if (pressed(SDLK_p)) v.shows_panels = !v.shows_panels;
    if (pressed(SDLK_m)) show.muted = !show.muted;
    if (pressed(SDLK_f)) show.reset_camera();
    if (pressed(SDLK_MINUS)) show.speed = std::max(show.speed / 2, SLOWEST);
    if (pressed(SDLK_EQUALS)) show.speed = std::min(show.speed * 2, FASTEST);
    int move = int(ImGui::IsKeyPressed(ImGui::GetKeyIndex(ImGuiKey_RightArrow))) -
               int(ImGui::IsKeyPressed(ImGui::GetKeyIndex(ImGuiKey_LeftArrow)));
    if (move == 0) return;
    show.set_paused(true);
    show.seek(show.run.frame + move);
}

template <typename Fill>
void panel(const char *name, area place, ImGuiWindowFlags flags, Fill fill) {
    ImGui::SetNextWindowPos(place.corner);
    ImGui::SetNextWindowSize(place.size);
    if (ImGui::Begin(name, nullptr,
                     flags | ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove |
                         ImGuiWindowFlags_NoBringToFrontOnFocus)) {
        fill();
    }
    ImGui::End();
}

// Loading a file again frees the definitions that the stage points to, so this must follow before
// the stage is next used. A dry run can be slow, so the length waits until the drag is over.
void catch_up(viewer &v) {
    bool busy = ImGui::IsAnyItemActive();
    bool changed = std::exchange(v.bench.changed, false);
    if (v.show.what.empty() || (!changed && (!v.unmeasured || busy))) return;
    v.show.refresh(!busy);
    v.unmeasured = busy;
    v.bench.gather(v.show.what);
}

area picture_area(const viewer &v, ImVec2 all) {
    if (!v.shows_panels || all.x < LEAST_WIDTH || all.y < LEAST_HEIGHT) return {{0, 0}, all};
    return {{LEFT_WIDTH, 0}, {all.x - LEFT_WIDTH - RIGHT_WIDTH, all.y - TIMELINE_HEIGHT}};
}

void lay_out(viewer &v, area picture) {
    ImVec2 all = ImGui::GetIO().DisplaySize;
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {0, 0});
    panel("picture", picture, ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoScrollWithMouse,
          [&] { viewport_panel(v); });
    ImGui::PopStyleVar();
    if (picture.size.x == all.x) return;
    panel("library", {{0, 0}, {LEFT_WIDTH, all.y}}, 0, [&] {
        library_panel(v, all.y - CAST_HEIGHT);
        cast_panel(v);
    });
    catch_up(v);
    // Under a narrow picture, the timeline runs on beneath the editor.
    bool narrow = picture.size.x < LEAST_TIMELINE_WIDTH;
    float timeline_width = picture.size.x + (narrow ? RIGHT_WIDTH : 0);
    panel("timeline", {{LEFT_WIDTH, picture.size.y}, {timeline_width, TIMELINE_HEIGHT}}, 0,
          [&] { timeline_panel(v); });
    panel("editor", {{all.x - RIGHT_WIDTH, 0}, {RIGHT_WIDTH, narrow ? picture.size.y : all.y}}, 0,
          [&] { editor_panel(v); });
}

// True once the window may close.
bool confirm_closing(viewer &v) {
    if (!v.closing) return false;
    if (v.bench.count_edited() == 0) return true;
    ImGui::OpenPopup("Unsaved changes");
    ImVec2 all = ImGui::GetIO().DisplaySize;
    ImGui::SetNextWindowPos({all.x / 2, all.y / 2}, ImGuiCond_Always, {0.5f, 0.5f});
    if (!ImGui::BeginPopupModal("Unsaved changes", nullptr, ImGuiWindowFlags_AlwaysAutoResize)) {
        return false;
    }
    ImGui::TextUnformatted("Save your changes before closing?");
    ImGui::Spacing();
    if (ImGui::Button("Save (Enter)") || pressed(SDLK_RETURN)) v.save();
    ImGui::SameLine();
    bool discards = ImGui::Button("Discard (D)") || pressed(SDLK_d);
    ImGui::SameLine();
    if (ImGui::Button("Cancel (Esc)") || (pressed(SDLK_ESCAPE) && !ImGui::IsWindowAppearing())) {
        v.closing = false;
        ImGui::CloseCurrentPopup();
    }
    ImGui::EndPopup();
    return discards;
}

void watch_files(viewer &v) {
    std::vector<std::string> before = std::exchange(v.problems, {});
    v.bench.notice_saves();
    ct_changes changes = ct_assets_reload(v.cli->assets);
    for (int i = 0; i < changes.count; i++) {
        const ct_change &change = changes.items[i];
        v.broken.erase(change.name);
        if (change.error) v.broken[change.name] = change.error->message;
        if (change.kind == CT_ASSET_TEXTURE) ct_preview_forget_textures(v.show.painter.preview);
    }
    for (const auto &[name, message] : v.broken) {
        if (changes.count > 0) cli_fail_with("%s", message.c_str());
    }
    v.bench.changed |= changes.count > 0;
    // A save may have mended an old problem; what is still wrong is mostly said again.
    if (changes.count == 0 || v.just_saved) {
        for (const std::string &message : std::exchange(v.problems, before))
            hear(&v, message.c_str());
    }
    // A file from an archive or the starter library is saved under a new name.
    if (std::exchange(v.just_saved, false)) rescan_library(v);
}

std::string title_for(const viewer &v) {
    const stage &show = v.show;
    std::string title = "Cantrip";
    if (!show.what.empty()) title += ": " + title_of(show.what);
    if (v.bench.count_edited() > 0) title += " *";
    if (show.paused)
        title += " - paused at " + std::to_string(std::lround(show.run.time_ms)) + " ms";
    if (!v.problems.empty()) title += " - " + std::to_string(v.problems.size()) + " to fix";
    return title;
}

bool loop(viewer &v) {
    double before_ms = play_clock_ms(), watched_ms = before_ms;
    for (bool over = false; !over && !v.show.finished;) {
        if (play_clock_ms() - before_ms < SHORTEST_FRAME_MS) SDL_Delay(Uint32(SHORTEST_FRAME_MS));
        double now_ms = play_clock_ms(), elapsed_ms = now_ms - std::exchange(before_ms, now_ms);
        v.show.advance(elapsed_ms);
        v.closing |= !v.screen.begin_frame(v.show.paused || !v.show.is_loaded(), elapsed_ms);
        if (play_clock_ms() - watched_ms >= WATCH_MS) {
            watch_files(v);
            catch_up(v);
            watched_ms = play_clock_ms();
        }
        if (!ImGui::IsAnyItemActive()) v.gesture++;
        take_keys(v);
        catch_up(v);
        area picture = picture_area(v, ImGui::GetIO().DisplaySize);
        lay_out(v, picture);
        over = confirm_closing(v);
        catch_up(v);

        v.screen.use_area(picture.corner, picture.size);
        if (picture.size.y > 0 && !v.show.paint(picture.size.x / picture.size.y)) return false;
        v.screen.end_frame();
        v.screen.set_title(title_for(v));
    }
    return true;
}

bool run(viewer &v, const play_options &options) {
    if (!v.screen.open(options.size_given ? options.width : USUAL_WIDTH,
                       options.size_given ? options.height : USUAL_HEIGHT)) {
        return false;
    }
    ImVec2 size = v.screen.size(), picture = picture_area(v, size).size;
    v.show.options.width = int(picture.x);
    v.show.options.height = int(picture.y);
    v.shows_inspector = picture.x < size.x;
    if (!v.show.open_painter()) return false;
    if (options.what) {
        const ct_asset *asset = ct_assets_inspect(v.cli->assets, options.what, nullptr);
        if (!v.show.play(asset ? asset->name : options.what)) return false;
        v.bench.gather(v.show.what);
    }
    rescan_library(v);
    if (!options.what && !v.library.empty()) v.open(v.library[0].name);
    search_library(v);
    return loop(v);
}

} // namespace

void viewer::open(const std::string &name) {
    problems.clear();
    chosen = nullptr;
    ImVec2 picture = picture_area(*this, ImGui::GetIO().DisplaySize).size;
    if (picture.x > 0 && picture.y > 0) {
        show.options.width = int(picture.x);
        show.options.height = int(picture.y);
    }
    // So that its missing textures are reported again.
    ct_preview_forget_textures(show.painter.preview);
    if (show.play(name)) show.set_paused(false);
    bench.gather(show.what);
}

void viewer::save() {
    problems.clear();
    int count = bench.save(show.what);
    just_saved = true;
    if (count <= 0) return;
    news = "Saved " + std::to_string(count) + (count == 1 ? " file" : " files");
    if (bench.saved_starter) news += "; starter files went to " + bench.own_place.path;
    news_until_ms = play_clock_ms() + NEWS_MS;
}

// Paths are gathered step by step, so the run is played again up to now.
void toggle_gizmos(viewer &v) {
    v.show.painter.shows_gizmos = !v.show.painter.shows_gizmos;
    if (v.show.is_loaded()) v.show.refresh(false);
}

} // namespace view

bool view_run(cli_context *cli, const play_options *options, ct_tasks tasks) {
    auto v = std::make_unique<view::viewer>(cli, *options, tasks);
    cli_listen(view::hear, v.get());
    bool done = view::run(*v, *options);
    cli_listen(nullptr, nullptr);
    return done;
}
