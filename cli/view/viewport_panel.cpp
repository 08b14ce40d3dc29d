// What lies over the picture, and what the mouse does there.
#include "cli/view/viewer.hpp"

#include <algorithm>
#include <imgui_internal.h>

namespace view {
namespace {

constexpr float TURN_A_PIXEL = 0.006f, ZOOM_A_NOTCH = 0.9f;
constexpr float RING_RADIUS_M = 0.55f, BODY_HEIGHT_M = 1.8f, LEAST_GRIP = 16;
// A ray that grazes the ground would throw the target to the horizon.
constexpr float FARTHEST_DRAG_M = 200;
constexpr int RING_POINTS = 32, MOST_SHOTS_LISTED = 8, MOST_PROBLEMS_LISTED = 4;
constexpr ImU32 SHADE = IM_COL32(14, 15, 20, 190);

bool on_screen(const ct_view &camera, ct_vec3 point, ImVec2 &at) {
    ImVec2 corner = ImGui::GetWindowPos(), size = ImGui::GetWindowSize();
    if (!play_project(&camera, point, &at.x, &at.y)) return false;
    at = {corner.x + at.x * size.x, corner.y + at.y * size.y};
    return true;
}

// What shows at a pixel, on the level plane at `height`.
bool on_ground(const ct_view &camera, ImVec2 at, float height, ct_vec3 &point) {
    ImVec2 corner = ImGui::GetWindowPos(), size = ImGui::GetWindowSize();
    ct_vec3 ray = play_ray(&camera, (at.x - corner.x) / size.x, (at.y - corner.y) / size.y);
    float distance = ray.y != 0 ? (height - camera.position.y) / ray.y : -1;
    point = ct_vec3_add_scaled(camera.position, ray, distance);
    return distance > 0 && distance < FARTHEST_DRAG_M;
}

bool is_pointed_at(const ct_view &camera, ct_vec3 feet) {
    ImVec2 low, high, mouse = ImGui::GetMousePos();
    if (!on_screen(camera, feet, low) ||
        !on_screen(camera, ct_vec3_add(feet, {0, BODY_HEIGHT_M, 0}), high)) {
        return false;
    }
    float grip = std::max(LEAST_GRIP, (low.y - high.y) * RING_RADIUS_M / BODY_HEIGHT_M);
    return std::abs(mouse.x - low.x) < grip && mouse.y > high.y && mouse.y < low.y + LEAST_GRIP;
}

void draw_ring(const ct_view &camera, ct_vec3 feet, bool lit) {
    ImVec2 points[RING_POINTS];
    for (int i = 0; i < RING_POINTS; i++) {
        ct_vec3 spoke =
            ct_vec3_rotate({RING_RADIUS_M, 0, 0}, {0, 1, 0}, 2 * CT_PI * float(i) / RING_POINTS);
        if (!on_screen(camera, ct_vec3_add(feet, spoke), points[i])) return;
    }
    ImGui::GetWindowDrawList()->AddPolyline(points, RING_POINTS,
                                            lit ? AMBER : IM_COL32(134, 178, 255, 130),
                                            ImDrawFlags_Closed, lit ? 2.5f : 1.5f);
}

// The feet keep their distance from the mouse, wherever on the body it took hold.
void drag_target(viewer &v) {
    static ImVec2 grip;
    stage &show = v.show;
    ImGuiIO &io = ImGui::GetIO();
    ct_vec3 feet = show.options.to[v.dragged], point{};
    ImVec2 at;
    if (ImGui::IsItemActivated() && on_screen(show.plan.view, feet, at)) {
        grip = {at.x - io.MousePos.x, at.y - io.MousePos.y};
        return;
    }
    if (io.MouseDelta.x == 0 && io.MouseDelta.y == 0) return;
    at = {io.MousePos.x + grip.x, io.MousePos.y + grip.y};
    if (!on_ground(show.plan.view, at, feet.y, point)) return;
    show.move_target(v.dragged, {point.x, feet.y, point.z});
    v.unmeasured = true;
}

void pan(play_plan &plan, ImVec2 by) {
    ImVec2 size = ImGui::GetWindowSize();
    ct_vec3 ray = play_ray(&plan.view, 0.5f - by.x / size.x, 0.5f - by.y / size.y);
    ct_vec3 shift = ct_vec3_scale(ct_vec3_sub(ray, play_ray(&plan.view, 0.5f, 0.5f)),
                                  ct_vec3_distance(plan.view.position, plan.focus));
    plan.focus = ct_vec3_add(plan.focus, shift);
    plan.view.position = ct_vec3_add(plan.view.position, shift);
}

void take_mouse(viewer &v) {
    stage &show = v.show;
    const ImGuiIO &io = ImGui::GetIO();
    ImGui::InvisibleButton("picture", ImGui::GetWindowSize(),
                           ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight);
    bool hovered = ImGui::IsItemHovered(), held = ImGui::IsItemActive();
    if (!held) v.dragged = -1;
    for (int i = 0; show.has_targets() && i < show.options.to_count; i++) {
        bool pointed = hovered && is_pointed_at(show.plan.view, show.options.to[i]);
        if (pointed && ImGui::IsItemActivated() && io.MouseDown[0]) v.dragged = i;
        draw_ring(show.plan.view, show.options.to[i], v.dragged == i || (pointed && !held));
    }
    bool moves =
        held && !ImGui::IsItemActivated() && (io.MouseDelta.x != 0 || io.MouseDelta.y != 0);
    if (v.dragged >= 0) {
        drag_target(v);
    } else if (moves && io.MouseDown[1]) {
        pan(show.plan, io.MouseDelta);
    } else if (moves) {
        play_orbit(&show.plan, io.MouseDelta.x * TURN_A_PIXEL, io.MouseDelta.y * TURN_A_PIXEL, 1);
    }
    if (hovered && io.MouseWheel != 0) {
        play_orbit(&show.plan, 0, 0, std::pow(ZOOM_A_NOTCH, io.MouseWheel));
    }
}

// Text on a dark card. `anchor` is the share of the card's height that lies above `at`.
float card(const std::string &text, ImVec2 at, float anchor, ImU32 color) {
    float wrap = std::max(ImGui::GetWindowWidth() - 36, 40.0f);
    ImVec2 size = ImGui::CalcTextSize(text.c_str(), nullptr, false, wrap);
    at.y -= anchor * (size.y + 12);
    ImDrawList &canvas = *ImGui::GetWindowDrawList();
    canvas.AddRectFilled(at, {at.x + size.x + 16, at.y + size.y + 12}, SHADE, 4);
    canvas.AddText(nullptr, 0, {at.x + 8, at.y + 6}, color, text.c_str(), nullptr, wrap);
    return size.y + 16;
}

std::string inspect(const stage &show) {
    static const char *const STATES[] = {"waiting", "flying", "hit"};
    ct_world *world = show.run.world;
    ct_world_stats stats = ct_world_get_stats(world);
    char line[200];
    snprintf(line, sizeof line,
             "particles %d   effects %d   sounds %d   shots %d\nstep %.3f ms   drawing %.0f fps",
             stats.particles, stats.instances, stats.voices, stats.shots, show.step_ms,
             1000 / show.frame_ms);
    std::string text = line;
    if (show.paused) text.erase(text.rfind("   drawing"));
    ct_shot shots[MOST_SHOTS_LISTED];
    int count = ct_world_shots(world, shots, MOST_SHOTS_LISTED);
    for (int i = 0; i < std::min(count, MOST_SHOTS_LISTED); i++) {
        ct_shot_info shot{};
        if (!ct_shot_get_info(world, shots[i], &shot)) continue;
        snprintf(line, sizeof line, "\nshot %u   %s   %.0f ms   at %.2f, %.2f, %.2f", shot.serial,
                 STATES[shot.state], shot.clock_ms, shot.position.x, shot.position.y,
                 shot.position.z);
        text += line;
    }
    if (count > MOST_SHOTS_LISTED) {
        text += "\nand " + std::to_string(count - MOST_SHOTS_LISTED) + " more";
    }
    return text;
}

// Problems fold away after a while, but for a broken save, which stays until it is mended.
void messages(viewer &v, ImVec2 at) {
    if (play_clock_ms() < v.news_until_ms) at.y -= card(v.drawable(v.news), at, 1, GREEN);
    int count = int(v.problems.size());
    if (count == 0) return;
    bool pointed = ImGui::IsMouseHoveringRect({at.x, at.y - 30}, {at.x + 200, at.y});
    if (!pointed && play_clock_ms() >= v.problems_until_ms) {
        at.y -= card(std::to_string(count) + " to fix; point here to see", at, 1, AMBER);
        for (const auto &[name, why] : v.broken) at.y -= card(v.drawable(why), at, 1, RED);
        return;
    }
    int first = std::max(count - MOST_PROBLEMS_LISTED * (pointed ? 3 : 1), 0);
    for (int i = count - 1; i >= first; i--) at.y -= card(v.drawable(v.problems[i]), at, 1, RED);
    if (first > 0) card(std::to_string(first) + " more on the terminal", at, 1, RED);
}

// They come most important first, so one that would cover an earlier one is left out.
void gizmo_labels(viewer &v) {
    const ct_gizmo_list &list = v.show.painter.gizmo_list;
    ImDrawList &canvas = *ImGui::GetWindowDrawList();
    std::vector<ImRect> taken;
    for (int i = 0; i < list.label_count; i++) {
        const ct_gizmo_label &label = list.labels[i];
        ImVec2 at, size = ImGui::CalcTextSize(v.screen.font.need(label.text));
        if (!on_screen(v.show.plan.view, label.position, at)) continue;
        at = {std::floor(at.x + 6), std::floor(at.y - size.y / 2)};
        ImRect place(at.x - 2, at.y, at.x + size.x + 2, at.y + size.y);
        if (!ImGui::IsRectVisible(place.Min, place.Max) ||
            std::any_of(taken.begin(), taken.end(),
                        [&](const ImRect &other) { return other.Overlaps(place); })) {
            continue;
        }
        taken.push_back(place);
        canvas.AddRectFilled(place.Min, place.Max, SHADE, 2);
        canvas.AddText(at, IM_COL32(label.color.r, label.color.g, label.color.b, 255), label.text);
    }
}

} // namespace

void viewport_panel(viewer &v) {
    ImVec2 corner = ImGui::GetWindowPos(), size = ImGui::GetWindowSize();
    ImVec2 top_left = {corner.x + 10, corner.y + 10};
    ImU32 plain = ImGui::GetColorU32(ImGuiCol_Text);
    if (v.show.is_loaded()) take_mouse(v);
    if (v.show.painter.shows_gizmos) gizmo_labels(v);
    if (!v.show.is_loaded()) card("Choose something to play.", top_left, 0, plain);
    if (v.show.is_loaded() && v.shows_inspector) card(inspect(v.show), top_left, 0, plain);
    messages(v, {top_left.x, corner.y + size.y - 10});
}

} // namespace view
