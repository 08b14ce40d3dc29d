// What the viewer's panels share.
#ifndef CT_CLI_VIEW_VIEWER_HPP
#define CT_CLI_VIEW_VIEWER_HPP

#include "cli/view/library.hpp"
#include "cli/view/stage.hpp"
#include "cli/view/window.hpp"
#include "cli/view/workbench.hpp"

#include <utility>

namespace view {

constexpr ImU32 ACCENT = IM_COL32(134, 178, 255, 255), AMBER = IM_COL32(255, 196, 92, 255),
                RED = IM_COL32(255, 125, 115, 255), GREEN = IM_COL32(130, 215, 150, 255);
constexpr float SLOWEST = 1.0f / 16, FASTEST = 4;
constexpr float LABEL_SHARE = 0.4f; // of a row of fields

struct viewer {
    viewer(cli_context *context, const play_options &options, ct_tasks tasks)
        : cli(context), show(context, options, tasks), bench(context, options.what) {
    }

    // Plays something else.
    void open(const std::string &name);
    void save();
    // `text`, made ready to draw.
    const char *drawable(const std::string &text) {
        return screen.font.need(text.c_str());
    }

    cli_context *cli;
    window screen; // first, since the others need its context to the end
    stage show;
    workbench bench;

    std::vector<entry> library;
    std::vector<int> found; // in the library
    std::string query, field_query;
    int cursor = -1; // in `found`
    open_file *chosen = nullptr;
    int chosen_element = -1; // or the file's own fields

    std::vector<std::string> problems;
    std::map<std::string, std::string> broken; // why each file's last save does not load
    bool just_saved = false;                   // so the next reload is of the viewer's own doing
    std::string news;
    double news_until_ms = 0, problems_until_ms = 0;
    unsigned gesture = 1;    // counts drags and typings
    int dragged = -1;        // the target that the mouse holds
    bool unmeasured = false; // the length may have changed
    bool shows_panels = true, shows_inspector = true, closing = false;
    bool focus_search = false, focus_field_search = false;
};

// Each fills the present ImGui window.
void library_panel(viewer &v, float height);
void cast_panel(viewer &v);
void editor_panel(viewer &v);
void timeline_panel(viewer &v);
void viewport_panel(viewer &v);

void rescan_library(viewer &v);
void search_library(viewer &v);
void toggle_gizmos(viewer &v);

const char *chosen_name(const ct_editor_field &field);
// Rows of labels and controls. Each returns whether it changed the file's edit.
bool edit_field(viewer &v, open_file &file, const ct_editor_field &field, const std::string &label,
                const std::string &path);
// With a `query`, the fields at any depth whose paths match it, as one flat list.
bool edit_record(viewer &v, open_file &file, ct_editor_record record, const std::string &path,
                 const std::string &query);

// Begins a row, and leaves the rest of its width to the next control.
void row_label(const char *label, const char *hint = nullptr);
void heading(const char *text);
// One line of a list, whose text is never read as ImGui's markup. True if it is clicked.
bool list_line(const char *text, bool selected, const char *aside = "");

} // namespace view

#endif
