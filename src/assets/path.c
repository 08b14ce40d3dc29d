#include "assets/path.h"

#include "base/name.h"

#include <stdio.h>
#include <string.h>

bool ct_path_join(char out[CT_PATH_SIZE], const char *folder, const char *name) {
    size_t length = strlen(folder);
    const char *slash = length > 0 && folder[length - 1] != '/' ? "/" : "";
    return snprintf(out, CT_PATH_SIZE, "%s%s%s", folder, slash, name) < CT_PATH_SIZE;
}

static bool append_clean(char out[CT_PATH_SIZE], const char *path) {
    size_t used = strlen(out);
    while (*path) {
        size_t length = strcspn(path, "/\\");
        if (length == 2 && path[0] == '.' && path[1] == '.') {
            if (used == 0) return false;
            while (used > 0 && out[--used] != '/') {}
        } else if (length > 1 || (length == 1 && path[0] != '.')) {
            if (used + length + 2 > CT_PATH_SIZE) return false;
            if (used > 0) out[used++] = '/';
            memcpy(out + used, path, length);
            used += length;
        }
        out[used] = '\0';
        path += length + (path[length] != '\0');
    }
    return true;
}

bool ct_path_clean(char out[CT_PATH_SIZE], const char *folder, const char *path) {
    out[0] = '\0';
    return append_clean(out, folder ? folder : "") && append_clean(out, path);
}

void ct_path_cut_name(char *path) {
    char *slash = strrchr(path, '/');
    path[!slash ? 0 : slash == path ? 1 : slash - path] = '\0';
}

const char *ct_path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *ct_path_within(const char *path, const char *folder) {
    size_t length = strlen(folder);
    if (strncmp(path, folder, length) != 0) return NULL;
    if (!path[length] || (length > 0 && folder[length - 1] == '/')) return path + length;
    return path[length] == '/' ? path + length + 1 : NULL;
}

bool ct_path_ends_with(const char *path, const char *suffix) {
    size_t length = strlen(path);
    return length >= strlen(suffix) && ct_names_equal(path + length - strlen(suffix), suffix);
}
