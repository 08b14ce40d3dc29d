// An effect's elements as one list, parents first, whichever format it is in.
#ifndef CT_CLI_VIEW_PARTS_HPP
#define CT_CLI_VIEW_PARTS_HPP

#include "cli/view/c_api.hpp"

#include <string>
#include <vector>

namespace view {

struct part {
    std::string name;
    std::string list; // the editor's path to the list that holds it
    int index = 0;    // in that list
    int depth = 0;
    int end = 0; // its descendants lie between it and this
    bool is_container = false;
    bool is_dummy = false; // these two are Angelica's
    std::string dummy;

    std::string path() const {
        return list + "[" + std::to_string(index) + "]";
    }
};

// Empty for anything but an effect.
std::vector<part> parts_of(const ct_document *document);
// A copy that runs as ever, in which the parts that are not `shown` are neither seen nor heard.
ct_document *with_parts_hidden(const ct_document *document, const std::vector<bool> &shown,
                               ct_error *error);

} // namespace view

#endif
