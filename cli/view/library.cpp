#include "cli/view/library.hpp"

#include <algorithm>
#include <tuple>

namespace view {
namespace {

const ct_asset_kind ORDER[] = {CT_ASSET_SKILL, CT_ASSET_EFFECT, CT_ASSET_SCENE, CT_ASSET_MODEL};

const ct_asset_kind *rank_of(ct_asset_kind kind) {
    return std::find(std::begin(ORDER), std::end(ORDER), kind);
}

// What lies above a game's own folders is the same for all its files, and would match any search.
std::string folder_of(const std::string &name) {
    std::string folded = "/" + fold(name);
    size_t start = std::min(folded.rfind("/gfx/"), folded.rfind("/models/"));
    size_t end = folded.rfind('/');
    if (start == std::string::npos) start = end > 0 ? folded.rfind('/', end - 1) : 0;
    return end > start ? name.substr(start, end - start - 1) : "";
}

void add(void *user, const char *name) {
    ct_asset_kind kind = CT_ASSET_DATA;
    if (!ct_asset_kind_of_name(name, &kind) || rank_of(kind) == std::end(ORDER)) return;
    entry found{kind, name, title_of(name), folder_of(name), ""};
    found.folded = fold(found.folder + "/" + found.title + " " + ct_asset_kind_name(kind));
    static_cast<std::vector<entry> *>(user)->push_back(std::move(found));
}

} // namespace

std::vector<entry> list_library(ct_assets *assets) {
    std::vector<entry> entries;
    ct_error error{};
    if (ct_assets_list(assets, nullptr, add, &entries, &error) != CT_OK) cli_fail(&error);
    std::sort(entries.begin(), entries.end(), [](const entry &a, const entry &b) {
        if (a.kind != b.kind) return rank_of(a.kind) < rank_of(b.kind);
        return std::tie(a.title, a.name) < std::tie(b.title, b.name);
    });
    return entries;
}

std::string fold(std::string text) {
    for (char &c : text) {
        if (c >= 'A' && c <= 'Z') c = char(c - 'A' + 'a');
        if (c == '\\') c = '/';
    }
    return text;
}

bool matches(const std::string &folded, const std::string &query) {
    for (size_t start = 0; start < query.size();) {
        size_t end = std::min(query.find(' ', start), query.size());
        if (folded.find(query.data() + start, 0, end - start) == std::string::npos) return false;
        start = end + 1;
    }
    return true;
}

std::string title_of(const std::string &name) {
    std::string title = name.substr(name.find_last_of("/\\") + 1);
    for (int i = 0; i < 2 && cli_has_extension(name.c_str(), ".json"); i++) {
        title = title.substr(0, title.rfind('.'));
    }
    return title;
}

} // namespace view
