#include "cli/save.h"

#include "cli/system.h"

bool cli_save(const char *folder, const char *path, const void *bytes, size_t size, bool force) {
    char whole[CLI_PATH_SIZE];
    const char *slash = folder && !cli_has_extension(folder, "/") ? "/" : "";
    if (snprintf(whole, sizeof whole, "%s%s%s", folder ? folder : "", slash, path) >=
        CLI_PATH_SIZE) {
        cli_fail_with("%s: the new path is too long", path);
        return false;
    }
    if (force || !cli_path_exists(whole))
        return cli_make_parent_folders(whole) && cli_write_file(whole, bytes, size);
    cli_fail_with("%s: already exists; add --force to replace it", whole);
    return false;
}
