// An SDL window that Dear ImGui takes its input from and draws in.
#ifndef CT_CLI_VIEW_WINDOW_HPP
#define CT_CLI_VIEW_WINDOW_HPP

#include "cli/view/system_font.hpp"

#include <SDL.h>
#include <imgui.h>
#include <string>

namespace view {

// Draws ImGui's lists with OpenGL ES 3.
class ui_renderer {
  public:
    bool open();
    void upload_font();
    void draw(const ImDrawData &data) const;

  private:
    unsigned program = 0, layout = 0, buffers[2] = {}, font = 0;
};

// A system font with Chinese in it. Its atlas holds only the characters that have been asked for.
class typeface {
  public:
    void find();
    // Returns `text`, whose characters can be drawn from the next frame on.
    const char *need(const char *text);
    // True if the atlas has changed.
    bool update(float pixel_ratio);

  private:
    font_file file;
    ImFontGlyphRangesBuilder wanted;
    ImVector<ImWchar> ranges;
    bool stale = true;
};

class window {
  public:
    window() = default;
    window(const window &) = delete;
    window &operator=(const window &) = delete;
    ~window();

    // Prints its own message when it fails.
    bool open(int width, int height);
    // Less than was asked for, on a small screen.
    ImVec2 size() const;
    // Takes the input, waiting a little for some if `idle`. False if asked to close.
    bool begin_frame(bool idle, double elapsed_ms);
    // Clears the window, and makes a part of it, in ImGui's units, the viewport.
    void use_area(ImVec2 corner, ImVec2 size) const;
    void end_frame();
    void set_title(const std::string &title);

    typeface font;

  private:
    bool take(const SDL_Event &event);

    SDL_Window *handle = nullptr;
    SDL_GLContext context = nullptr;
    ui_renderer renderer;
    int quiet_frames = 0;
};

} // namespace view

#endif
