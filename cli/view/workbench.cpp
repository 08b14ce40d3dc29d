#include "cli/view/workbench.hpp"

#include <algorithm>
#include <utility>

namespace view {
namespace {

constexpr size_t MOST_UNDOS = 500;

std::filesystem::file_time_type time_written(const std::string &name) {
    std::error_code not_on_disk;
    return std::filesystem::last_write_time(name, not_on_disk);
}

// Whether `inner` is the part `outer` or one of its descendants.
bool is_within(const open_file &file, int inner, int outer) {
    return inner >= outer && inner < file.parts[size_t(outer)].end;
}

} // namespace

document workbench::read(const std::string &name) const {
    ct_file file{};
    if (ct_assets_open_file(cli->assets, name.c_str(), &file, nullptr) != CT_OK) return nullptr;
    document content = own(ct_document_read(file.bytes, file.size, file.name, nullptr, nullptr));
    ct_assets_close_file(cli->assets, &file);
    return content;
}

void workbench::visit(const ct_asset &asset, std::set<int> &seen, std::vector<open_file *> &found) {
    if (!seen.insert(asset.index).second) return;
    if (asset.kind == CT_ASSET_SKILL || asset.kind == CT_ASSET_EFFECT) {
        std::string place = place_of(asset, own_place);
        open_file &file = opened[place];
        file.name = asset.name;
        if (!file.current) {
            file.path = asset.path;
            file.place = place;
            file.is_starter = own_place.is_starter(asset.name);
            file.written = time_written(place);
            file.saved = file.current = read(file.name);
            file.parts = parts_of(file.current.get());
            if (file.saved) file.spelling = place + ct_document_extension(file.saved.get());
            file.edit.reset(ct_editor_create(file.current.get(), nullptr, nullptr));
        }
        if (file.edit) found.push_back(&file);
    }
    for (int i = 0; i < asset.reference_count; i++) {
        if (asset.references[i].asset) visit(*asset.references[i].asset, seen, found);
    }
}

void workbench::gather(const std::string &what) {
    files.clear();
    std::set<int> seen;
    const ct_asset *asset = ct_assets_inspect(cli->assets, what.c_str(), nullptr);
    if (asset) visit(*asset, seen, files);
    if (solo_file && std::find(files.begin(), files.end(), solo_file) == files.end()) end_solo();
}

void workbench::notice_saves() {
    for (auto &[name, file] : opened) {
        auto written = time_written(name);
        if (!file.current || written == file.written) continue;
        file.written = written;
        ct_error error{};
        document next = read_saved(name, &error);
        if (error.code != CT_OK && file.substituted) cli_fail(&error);
        file.knows_disk = next != nullptr;
        if (!next) continue;
        if (file.is_edited()) {
            past.push_back({&file, file.current});
            cli_warn("%s was saved by another program; Undo brings your changes back",
                     file.path.c_str());
        }
        file.saved = next;
        adopt(file, next);
    }
}

bool workbench::is_shown(const open_file &file, int element) const {
    if (!solo_file) {
        return std::none_of(file.hidden.begin(), file.hidden.end(),
                            [&](int hidden) { return is_within(file, element, hidden); });
    }
    if (&file == solo_file && is_within(file, element, solo_element)) return true;
    // The element may show through a container, or as the particles of an emitter, or the reverse.
    const part &def = file.parts[size_t(element)], &solo = solo_file->parts[size_t(solo_element)];
    if (&file == solo_file) {
        return def.is_dummy || (solo.is_dummy && def.dummy == solo.name);
    }
    if (std::count(inside_solo.begin(), inside_solo.end(), &file)) {
        return true;
    }
    return def.is_container;
}

void workbench::publish(open_file &file) {
    document shown = file.current;
    ct_error error{};
    std::vector<bool> shows(file.parts.size());
    for (size_t i = 0; i < shows.size(); i++) shows[i] = is_shown(file, int(i));
    if (std::count(shows.begin(), shows.end(), false) > 0)
        shown = own(with_parts_hidden(shown.get(), shows, &error));
    bool substitutes = shown != file.saved;
    if (!substitutes && !file.substituted) return;
    ct_buffer json{};
    const char *spelling = ct_document_skill(shown.get()) ? "a.skill.json" : "a.effect.json";
    if (!shown ||
        (substitutes && ct_document_write(shown.get(), spelling, &json, &error) != CT_OK) ||
        ct_assets_substitute(cli->assets, file.name.c_str(), json.bytes, json.size, &error) !=
            CT_OK) {
        cli_fail(&error);
    }
    ct_buffer_free(&json);
    file.substituted = substitutes;
    changed = true;
}

void workbench::adopt(open_file &file, document next) {
    size_t count = file.parts.size();
    file.current = std::move(next);
    file.parts = parts_of(file.current.get());
    bool renumbered = file.parts.size() != count;
    ct_editor *edit = ct_editor_create(file.current.get(), nullptr, nullptr);
    if (edit) file.edit.reset(edit);
    if (renumbered) file.hidden.clear();
    if (renumbered && solo_file == &file) end_solo();
    publish(file);
}

void workbench::commit(open_file &file, unsigned gesture) {
    ct_error error{};
    document next = own(ct_editor_finish(file.edit.get(), nullptr, &error));
    if (!next) {
        cli_fail(&error);
        adopt(file, file.current);
        return;
    }
    if (gesture != last_gesture || past.empty() || past.back().file != &file) {
        if (past.size() == MOST_UNDOS) past.erase(past.begin());
        past.push_back({&file, file.current});
    }
    last_gesture = gesture;
    future.clear();
    adopt(file, next);
}

void workbench::travel(std::vector<change> &from, std::vector<change> &to) {
    if (from.empty()) return;
    change next = from.back();
    from.pop_back();
    to.push_back({next.file, next.file->current});
    last_gesture = 0;
    adopt(*next.file, next.other);
}

int workbench::save(std::string &what) {
    int count = 0;
    bool failed = false;
    saved_starter = false;
    last_gesture = 0;
    for (auto &[name, file] : opened) {
        if (!file.is_edited()) continue;
        file.knows_disk &= time_written(name) == file.written;
        if ((file.is_starter && !own_place.prepare()) || !save_file(cli, file)) {
            failed = true;
            continue;
        }
        // The format may hold less than was edited, and what plays should be what the file says.
        file.written = time_written(name);
        document stored = read_saved(name, nullptr);
        file.saved = stored ? stored : file.current;
        adopt(file, file.saved);
        if (what == file.name) what = file.place;
        file.name = file.place;
        file.knows_disk = true;
        saved_starter |= std::exchange(file.is_starter, false);
        count++;
    }
    return failed ? -1 : count;
}

int workbench::count_edited() const {
    return int(std::count_if(opened.begin(), opened.end(),
                             [](const auto &item) { return item.second.is_edited(); }));
}

void workbench::end_solo() {
    solo_file = nullptr;
    for (auto &[name, file] : opened) {
        if (file.substituted) publish(file);
    }
}

void workbench::toggle_hidden(open_file &file, int element) {
    if (solo_file) {
        end_solo();
        return;
    }
    if (!file.hidden.erase(element)) file.hidden.insert(element);
    publish(file);
}

void workbench::toggle_solo(open_file &file, int element) {
    if (is_solo(file, element)) {
        end_solo();
        return;
    }
    solo_file = &file;
    solo_element = element;
    inside_solo.clear();
    // A reference goes by the name of its element, or of the nearest ancestor that has one.
    std::set<std::string> names;
    for (int i = 0; i < int(file.parts.size()); i++) {
        if (is_within(file, i, element) || is_within(file, element, i))
            names.insert(file.parts[size_t(i)].name);
    }
    const ct_asset *asset = ct_assets_inspect(cli->assets, file.name.c_str(), nullptr);
    std::set<int> seen;
    for (int i = 0; asset && i < asset->reference_count; i++) {
        const ct_reference &link = asset->references[i];
        if (link.asset && names.count(link.part)) visit(*link.asset, seen, inside_solo);
    }
    for (open_file *each : files) publish(*each);
}

} // namespace view
