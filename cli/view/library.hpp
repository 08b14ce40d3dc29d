// The names of all that can be played.
#ifndef CT_CLI_VIEW_LIBRARY_HPP
#define CT_CLI_VIEW_LIBRARY_HPP

#include "cli/view/c_api.hpp"

#include <string>
#include <vector>

namespace view {

struct entry {
    ct_asset_kind kind;
    std::string name;          // to open it by
    std::string title, folder; // to show
    std::string folded;        // to search
};

// Skills, then effects, scenes and models, each by title.
std::vector<entry> list_library(ct_assets *assets);

// In lower case, with forward slashes.
std::string fold(std::string text);
// Whether `folded` holds every word of `query`.
bool matches(const std::string &folded, const std::string &query);
// A file's name without its folders, and without the extension of a JSON file.
std::string title_of(const std::string &name);

} // namespace view

#endif
