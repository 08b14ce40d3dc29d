#include "cli/view/window.hpp"

#include "cli/view/c_api.hpp"

#include <GLES3/gl3.h>
#include <algorithm>
#include <utility>

extern "C" {
#include "cli/play/window.h"
}

namespace view {
namespace {

// ImGui takes a few frames to settle after input. After those, a still picture is redrawn only
// often enough to notice saved files.
constexpr int SETTLING_FRAMES = 3, IDLE_WAIT_MS = 100;

// Keys go by the character on them, so that Ctrl+Z is right on any layout.
int key_index(SDL_Keycode key) {
    return key & SDLK_SCANCODE_MASK ? 128 + (key & 0xFF) : key < 128 ? key : 0;
}

void connect_keyboard(ImGuiIO &io) {
    static const std::pair<ImGuiKey, SDL_Keycode> KEYS[] = {{ImGuiKey_Tab, SDLK_TAB},
                                                            {ImGuiKey_LeftArrow, SDLK_LEFT},
                                                            {ImGuiKey_RightArrow, SDLK_RIGHT},
                                                            {ImGuiKey_UpArrow, SDLK_UP},
                                                            {ImGuiKey_DownArrow, SDLK_DOWN},
                                                            {ImGuiKey_PageUp, SDLK_PAGEUP},
                                                            {ImGuiKey_PageDown, SDLK_PAGEDOWN},
                                                            {ImGuiKey_Home, SDLK_HOME},
                                                            {ImGuiKey_End, SDLK_END},
                                                            {ImGuiKey_Insert, SDLK_INSERT},
                                                            {ImGuiKey_Delete, SDLK_DELETE},
                                                            {ImGuiKey_Backspace, SDLK_BACKSPACE},
                                                            {ImGuiKey_Space, SDLK_SPACE},
                                                            {ImGuiKey_Enter, SDLK_RETURN},
                                                            {ImGuiKey_Escape, SDLK_ESCAPE},
                                                            {ImGuiKey_KeyPadEnter, SDLK_KP_ENTER},
                                                            {ImGuiKey_A, SDLK_a},
                                                            {ImGuiKey_C, SDLK_c},
                                                            {ImGuiKey_V, SDLK_v},
                                                            {ImGuiKey_X, SDLK_x},
                                                            {ImGuiKey_Y, SDLK_y},
                                                            {ImGuiKey_Z, SDLK_z}};
    for (const auto &[key, code] : KEYS) io.KeyMap[key] = key_index(code);
    io.SetClipboardTextFn = [](void *, const char *text) { SDL_SetClipboardText(text); };
    io.GetClipboardTextFn = [](void *) {
        static std::string kept;
        char *text = SDL_GetClipboardText();
        kept = text ? text : "";
        SDL_free(text);
        return kept.c_str();
    };
}

void set_style(ImGuiStyle &style) {
    style.WindowBorderSize = 0;
    style.WindowPadding = {10, 10};
    style.FramePadding = {6, 3};
    style.ItemSpacing = {6, 4};
    style.IndentSpacing = 14;
    style.DisabledAlpha = 0.4f;
    style.ScrollbarSize = 11;
    style.FrameRounding = style.GrabRounding = style.PopupRounding = style.ChildRounding = 3;
    static const std::pair<ImGuiCol, ImU32> COLORS[] = {
        {ImGuiCol_Text, 0xE4E6EB},          {ImGuiCol_TextDisabled, 0x8B92A1},
        {ImGuiCol_WindowBg, 0x1A1C22},      {ImGuiCol_PopupBg, 0x23262E},
        {ImGuiCol_FrameBg, 0x2A2E38},       {ImGuiCol_FrameBgHovered, 0x353A47},
        {ImGuiCol_FrameBgActive, 0x3D4454}, {ImGuiCol_Button, 0x343947},
        {ImGuiCol_ButtonHovered, 0x454C5F}, {ImGuiCol_ButtonActive, 0x3F63A8},
        {ImGuiCol_Header, 0x33507F},        {ImGuiCol_HeaderHovered, 0x38496B},
        {ImGuiCol_HeaderActive, 0x3F63A8},  {ImGuiCol_CheckMark, 0x86B2FF},
        {ImGuiCol_Separator, 0x30343F},     {ImGuiCol_ScrollbarBg, 0x1A1C22},
        {ImGuiCol_TitleBgActive, 0x33507F}};
    for (const auto &[part, rgb] : COLORS) {
        style.Colors[part] = ImColor(int(rgb >> 16), int(rgb >> 8 & 0xFF), int(rgb & 0xFF));
    }
}

// ImGui sees the state of keys and buttons once a frame, so a quick click or key stroke must be
// spread over two. Plain typing arrives as text, and need not wait.
bool needs_own_frame(const SDL_Event &event) {
    if (event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEBUTTONUP) return true;
    if (event.type != SDL_KEYDOWN && event.type != SDL_KEYUP) return false;
    const SDL_Keysym &key = event.key.keysym;
    bool types = key.sym >= SDLK_SPACE && key.sym < SDLK_DELETE && !(key.mod & KMOD_CTRL);
    // WantTextInput alone stays set for two frames after a field is left.
    return !types || !ImGui::GetIO().WantTextInput || !ImGui::IsAnyItemActive();
}

} // namespace

window::~window() {
    if (context) ImGui::DestroyContext();
    play_window_close(handle, context);
}

bool window::open(int width, int height) {
    if (!play_window_open("Cantrip", width, height, &handle, &context)) return false;
    ImGui::CreateContext();
    ImGuiIO &io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.ConfigDragClickToInputText = true;
    io.KeyRepeatDelay = 0.4f;
    connect_keyboard(io);
    set_style(ImGui::GetStyle());
    font.find();
    if (renderer.open()) return true;
    cli_fail_with("this OpenGL ES driver cannot draw the viewer's panels");
    return false;
}

ImVec2 window::size() const {
    int width = 0, height = 0;
    SDL_GetWindowSize(handle, &width, &height);
    return {float(width), float(height)};
}

bool window::take(const SDL_Event &event) {
    ImGuiIO &io = ImGui::GetIO();
    switch (event.type) {
    case SDL_MOUSEMOTION:
        io.MousePos = {float(event.motion.x), float(event.motion.y)};
        break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        io.MousePos = {float(event.button.x), float(event.button.y)};
        io.MouseDown[event.button.button == SDL_BUTTON_LEFT ? 0 : 1] = event.button.state;
        break;
    case SDL_MOUSEWHEEL:
        io.MouseWheel += float(event.wheel.y);
        break;
    case SDL_TEXTINPUT:
        io.AddInputCharactersUTF8(font.need(event.text.text));
        break;
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        io.KeysDown[key_index(event.key.keysym.sym)] = event.key.state;
        io.KeyCtrl = event.key.keysym.mod & KMOD_CTRL;
        io.KeyShift = event.key.keysym.mod & KMOD_SHIFT;
        io.KeyAlt = event.key.keysym.mod & KMOD_ALT;
        break;
    default:
        break;
    }
    return event.type != SDL_QUIT;
}

bool window::begin_frame(bool idle, double elapsed_ms) {
    if (idle && quiet_frames >= SETTLING_FRAMES) SDL_WaitEventTimeout(nullptr, IDLE_WAIT_MS);
    bool stays = true;
    int taken = 0;
    SDL_PumpEvents();
    for (SDL_Event event;
         SDL_PeepEvents(&event, 1, SDL_PEEKEVENT, SDL_FIRSTEVENT, SDL_LASTEVENT) > 0;) {
        bool alone = needs_own_frame(event);
        if (alone && taken > 0) break;
        SDL_PeepEvents(&event, 1, SDL_GETEVENT, SDL_FIRSTEVENT, SDL_LASTEVENT);
        stays = take(event) && stays;
        taken += event.type == SDL_MOUSEMOTION || event.type == SDL_TEXTINPUT || alone;
        if (alone) break;
    }
    quiet_frames = taken > 0 ? 0 : std::min(quiet_frames + 1, SETTLING_FRAMES);

    ImGuiIO &io = ImGui::GetIO();
    int pixels_across = 0;
    io.DisplaySize = size();
    SDL_GL_GetDrawableSize(handle, &pixels_across, nullptr);
    float width = io.DisplaySize.x;
    float ratio = width > 0 && pixels_across > 0 ? float(pixels_across) / width : 1;
    io.DisplayFramebufferScale = {ratio, ratio};
    io.DeltaTime = float(std::clamp(elapsed_ms, 0.1, 100.0) / 1000);
    if (font.update(ratio)) renderer.upload_font();
    ImGui::NewFrame();
    return stays;
}

void window::use_area(ImVec2 corner, ImVec2 size) const {
    const ImGuiIO &io = ImGui::GetIO();
    float ratio = io.DisplayFramebufferScale.x;
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glClearColor(0.05f, 0.055f, 0.07f, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    glViewport(int(corner.x * ratio), int((io.DisplaySize.y - corner.y - size.y) * ratio),
               int(size.x * ratio), int(size.y * ratio));
}

void window::end_frame() {
    ImGui::Render();
    renderer.draw(*ImGui::GetDrawData());
    SDL_GL_SwapWindow(handle);
}

void window::set_title(const std::string &title) {
    if (title != SDL_GetWindowTitle(handle)) SDL_SetWindowTitle(handle, title.c_str());
}

} // namespace view
