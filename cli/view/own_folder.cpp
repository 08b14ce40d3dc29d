#include "cli/view/own_folder.hpp"

#include <cstring>

namespace view {
namespace {

const char DEFAULT_FOLDER[] = "my_assets";

bool lies_in(const char *folder, const char *path) {
    char real[CLI_PATH_SIZE];
    size_t length = std::strlen(folder);
    return length > 0 && cli_resolve_path(path, real) && std::strncmp(real, folder, length) == 0 &&
           (real[length] == '/' || !real[length]);
}

// Empty for a file that is in no game folder.
std::string game_folder_of(const ct_asset &asset) {
    std::string path = asset.path;
    char real[CLI_PATH_SIZE];
    if (path.find('/') == std::string::npos || !cli_resolve_path(asset.name, real)) return "";
    std::string folder = real;
    for (char c : "/" + path) {
        if (c == '/') folder = folder.substr(0, folder.rfind('/'));
    }
    return folder;
}

} // namespace

own_folder::own_folder(cli_context *context, const char *what) : cli(context) {
    for (int i = 0; i < cli->mount_count; i++) {
        if (!cli_examine(cli->mounts[i]).is_folder) continue;
        opened_starter |= lies_in(cli->starter, cli->mounts[i]);
        path = cli->mounts[i];
    }
    const ct_asset *asset = what ? ct_assets_inspect(cli->assets, what, nullptr) : nullptr;
    if (asset && !is_starter(asset->name) && !game_folder_of(*asset).empty()) {
        path = game_folder_of(*asset);
    }
    if (!path.empty()) return;
    path = DEFAULT_FOLDER;
    needs_mounting = true;
    if (!what && cli->mount_count == 0 && cli_examine(DEFAULT_FOLDER).is_folder) prepare();
}

bool own_folder::is_starter(const std::string &name) const {
    return !opened_starter && lies_in(cli->starter, name.c_str());
}

bool own_folder::prepare() {
    if (!needs_mounting) return true;
    if (!cli_make_parent_folders((path + "/").c_str())) return false;
    ct_error error{};
    // Once the folder has been listed, a reload notices the files that are saved into it.
    needs_mounting =
        ct_assets_mount(cli->assets, path.c_str(), &error) != CT_OK ||
        ct_assets_list(
            cli->assets, path.c_str(), [](void *, const char *) {}, nullptr, &error) != CT_OK;
    if (needs_mounting) cli_fail(&error);
    return !needs_mounting;
}

} // namespace view
