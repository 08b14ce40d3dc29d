// Edited files on disk.
#include "cli/view/library.hpp"
#include "cli/view/workbench.hpp"

#include <fstream>
#include <iterator>

namespace view {
namespace {

namespace fs = std::filesystem;

constexpr uintmax_t LARGEST_FILE = 256 << 20;

bool slurp(const std::string &place, std::string &bytes) {
    std::error_code failure;
    if (fs::file_size(place, failure) > LARGEST_FILE) return false;
    std::ifstream stream(place, std::ios::binary);
    bytes.assign(std::istreambuf_iterator<char>(stream), {});
    return stream.good();
}

// The comment lines that a JSON file opens with.
std::string preamble_of(const std::string &text) {
    size_t start = text.compare(0, 3, "\xEF\xBB\xBF") == 0 ? 3 : 0, end = start;
    while (text.compare(end, 2, "//") == 0 && text.find('\n', end) != std::string::npos) {
        end = text.find('\n', end) + 1;
    }
    return text.substr(start, end - start);
}

// It may see a comment where there is none, which costs only a spare copy.
bool has_comment(const std::string &text, size_t from, bool is_json) {
    for (const char *mark : {"//", "/*", is_json ? "\n#" : "#"}) {
        if (text.find(mark, from) != std::string::npos) return true;
    }
    return false;
}

// What a reader warns of, such as an unknown key, is not written again.
bool reads_cleanly(const std::string &place, const std::string &bytes) {
    bool clean = true;
    ct_document_options options{};
    options.reporter.warn = [](void *flag, const ct_error *) {
        *static_cast<bool *>(flag) = false;
    };
    options.reporter.user = &clean;
    return own(ct_document_read(bytes.data(), bytes.size(), place.c_str(), &options, nullptr)) &&
           clean;
}

// Why saving would lose something of `old` that the user did not edit away; null if it would not.
const char *loss_in(const open_file &file, const std::string &old, size_t kept, bool is_json) {
    if (file.name != file.place || !file.knows_disk) return "is not the version that was edited";
    if (has_comment(old, kept, is_json)) return "has comments, which saving drops";
    return reads_cleanly(file.place, old) ? nullptr : "has faults, which saving may drop";
}

} // namespace

std::string place_of(const ct_asset &asset, const own_folder &own_place) {
    if (own_place.is_starter(asset.name)) return own_place.path + "/" + asset.path;
    std::string name = asset.name, folded = fold(name);
    std::error_code failure;
    for (size_t at = 0; (at = folded.find(".pck/", at)) != std::string::npos; at++) {
        fs::path archive = name.substr(0, at + 4);
        if (fs::is_regular_file(archive, failure))
            return (archive.parent_path() / asset.path).generic_string();
    }
    return name;
}

document read_saved(const std::string &place, ct_error *error) {
    std::string bytes;
    if (!slurp(place, bytes)) return nullptr;
    return own(ct_document_read(bytes.data(), bytes.size(), place.c_str(), nullptr, error));
}

// Another tool's file cannot be written, so the edits go beside it.
static bool save_as_json(const ct_document *content, const std::string &place) {
    std::string path = place.substr(0, place.rfind('.')) + ".effect.json";
    ct_buffer text{};
    ct_error error{};
    bool done = ct_document_write(content, path.c_str(), &text, &error) == CT_OK;
    if (!done) cli_fail(&error);
    done = done &&
           (!cli_examine(path.c_str()).exists || cli_back_up(path.c_str(), "it is replaced")) &&
           cli_save(nullptr, path.c_str(), text.bytes, text.size, CLI_OVERWRITE_EDITED);
    ct_buffer_free(&text);
    if (done) cli_warn("%s stays as it was; the edits are in %s", place.c_str(), path.c_str());
    return done;
}

bool save_file(cli_context *cli, const open_file &file) {
    const char *place = file.place.c_str();
    std::string old;
    bool exists = cli_examine(place).exists;
    slurp(file.place, old);
    if (file.name != file.place && !file.is_starter &&
        (exists || ("/" + file.path).find("/../") != std::string::npos)) {
        cli_fail_with("%s is in an archive, and cannot be saved as %s", file.name.c_str(), place);
        return false;
    }
    // Only a document that is made with a reporter tells what its format cannot hold.
    ct_document_options options{};
    options.reporter = cli->reporter;
    ct_error error{};
    document content = own(ct_editor_finish(file.edit.get(), &options, &error));
    if (ct_document_effect(content.get()) && !cli_has_extension(file.spelling.c_str(), ".json"))
        return save_as_json(content.get(), file.place);
    ct_buffer written{};
    if (!content ||
        ct_document_write(content.get(), file.spelling.c_str(), &written, &error) != CT_OK) {
        cli_fail(&error);
        return false;
    }
    bool is_json = cli_has_extension(file.spelling.c_str(), ".json");
    std::string original = old;
    if (file.is_starter) slurp(file.name, original);
    std::string kept = is_json ? preamble_of(original) : "";
    std::string bytes = kept + std::string(written.bytes, written.size);
    ct_buffer_free(&written);
    const char *loss = exists ? loss_in(file, old, kept.size(), is_json) : nullptr;
    return (!loss || cli_back_up(place, loss)) &&
           cli_save(nullptr, place, bytes.data(), bytes.size(), CLI_OVERWRITE_EDITED);
}

} // namespace view
