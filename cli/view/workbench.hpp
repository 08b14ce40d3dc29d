// The skills and effects that are open for editing: their changes, undo, hiding and saving.
#ifndef CT_CLI_VIEW_WORKBENCH_HPP
#define CT_CLI_VIEW_WORKBENCH_HPP

#include "cli/view/c_api.hpp"
#include "cli/view/own_folder.hpp"
#include "cli/view/parts.hpp"

#include <filesystem>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <vector>

namespace view {

using document = std::shared_ptr<const ct_document>;

// Takes over a document, which may be null.
inline document own(ct_document *made) {
    return made ? document(made, ct_document_destroy) : nullptr;
}

struct open_file {
    std::string name, path; // as in ct_asset
    std::string place;      // on disk
    std::string spelling;   // a name with the extension of its format
    document saved, current;
    std::unique_ptr<ct_editor, void (*)(ct_editor *)> edit{nullptr,
                                                           ct_editor_destroy}; // of `current`
    std::vector<part> parts;                                                   // of `current`
    std::set<int> hidden;                                                      // parts
    std::filesystem::file_time_type written;
    bool is_starter = false;
    bool knows_disk = true;   // `saved` is what was at `place` when it was `written`
    bool substituted = false; // the assets hold something other than the file

    bool is_edited() const {
        return current != saved;
    }
};

// Each call prints its own message when it fails.
class workbench {
  public:
    workbench(cli_context *context, const char *what) : own_place(context, what), cli(context) {
    }

    // Opens the files of what is now playing. Those opened before keep their changes.
    void gather(const std::string &what);
    // Takes up what another program has saved. Changes that it replaces can be had back by undo.
    void notice_saves();

    // Accepts what was done to `file.edit`. The changes of one `gesture` are undone together.
    void commit(open_file &file, unsigned gesture);
    void undo() {
        travel(past, future);
    }
    void redo() {
        travel(future, past);
    }
    // Saves every edited file, and returns their number; -1 if one of them failed. If `what`
    // was in an archive or in the starter library, it becomes the saved file.
    int save(std::string &what);
    int count_edited() const;

    void toggle_hidden(open_file &file, int element);
    void toggle_solo(open_file &file, int element);
    bool is_solo(const open_file &file, int element) const {
        return solo_file == &file && solo_element == element;
    }
    bool is_shown(const open_file &file, int element) const;

    struct change {
        open_file *file;
        document other;
    };
    std::vector<change> past, future;
    std::vector<open_file *> files; // of what is playing, outermost first
    bool changed = false;           // what plays is out of date; the caller clears it
    own_folder own_place;
    bool saved_starter = false; // the last save put starter files in `own_place`

  private:
    void visit(const ct_asset &asset, std::set<int> &seen, std::vector<open_file *> &found);
    document read(const std::string &name) const;
    void adopt(open_file &file, document next);
    void publish(open_file &file);
    void travel(std::vector<change> &from, std::vector<change> &to);
    void end_solo();

    cli_context *cli;
    std::map<std::string, open_file> opened; // by place
    std::vector<open_file *> inside_solo;    // if it is a container
    const open_file *solo_file = nullptr;
    int solo_element = -1;
    unsigned last_gesture = 0;
};

// Where a file is saved: for one in an archive or the starter library, the one that will hide it.
std::string place_of(const ct_asset &asset, const own_folder &own_place);
// What is on disk, whatever the assets have been told to read instead.
document read_saved(const std::string &place, ct_error *error);
// Writes a file in its own format, whole or not at all.
bool save_file(cli_context *cli, const open_file &file);

} // namespace view

#endif
