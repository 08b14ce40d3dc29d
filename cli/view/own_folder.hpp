// Where edits of the starter library are saved, since every project shares the library itself.
#ifndef CT_CLI_VIEW_OWN_FOLDER_HPP
#define CT_CLI_VIEW_OWN_FOLDER_HPP

#include "cli/view/c_api.hpp"

#include <string>

namespace view {

class own_folder {
  public:
    // `what` is the name that was given to play, or null.
    own_folder(cli_context *context, const char *what);

    // Whether a file is in the starter library, and the user did not open that as their own.
    bool is_starter(const std::string &name) const;
    // Makes the folder if need be, and lets its files hide the library's. It prints any failure.
    bool prepare();

    std::string path;

  private:
    cli_context *cli;
    bool needs_mounting = false, opened_starter = false;
};

} // namespace view

#endif
