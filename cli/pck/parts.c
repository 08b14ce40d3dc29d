/* Only one file can be renamed at a time. So the .pck is first replaced by the old archive joined
 * into one file, whose lead tells readers to ignore what follows. The other parts can then be
 * replaced behind it, and renaming the new .pck switches to the new archive in one step. */
#include "cli/pck/parts.h"

#include "cli/files.h"
#include "cli/memory.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

typedef struct part {
    char path[CLI_PATH_SIZE];
    cli_output output;
    uint32_t position;
} part;

struct pck_parts {
    part items[CT_MAX_PCK_PARTS];
    int count;
    bool stands_alone; /* the new .pck is read the same whatever parts follow it */
    cli_output joined;
};

pck_parts *pck_parts_create(const char *archive) {
    pck_parts *parts = memset(cli_resize(NULL, 1, sizeof *parts), 0, sizeof *parts);
    for (int i = 0; i < CT_MAX_PCK_PARTS; i++) {
        ct_pck_part_name(archive, i, parts->items[i].path, CLI_PATH_SIZE);
    }
    return parts;
}

void pck_parts_destroy(pck_parts *parts) {
    for (int i = 0; i < parts->count; i++) cli_output_abandon(&parts->items[i].output);
    cli_output_abandon(&parts->joined);
    free(parts);
}

bool pck_parts_write(pck_parts *parts, int index, uint32_t offset, const void *bytes, size_t size) {
    part *to = &parts->items[index];
    if (index == parts->count) {
        if (!cli_make_parent_folders(to->path) ||
            !cli_output_open(&to->output, to->path, CLI_OVERWRITE_EDITED)) {
            return false;
        }
        parts->count++;
    }
    FILE *stream = to->output.stream;
    bool written = (offset == to->position || fseek(stream, (long)offset, SEEK_SET) == 0) &&
                   fwrite(bytes, 1, size, stream) == size;
    to->position = offset + (uint32_t)size;
    if (!written) cli_fail_with("cannot write %s: %s", to->path, strerror(errno));
    return written;
}

static bool write_joined(void *stream, uint64_t offset, const void *bytes, size_t size) {
    return (offset > 0 || fseek(stream, 0, SEEK_SET) == 0) &&
           fwrite(bytes, 1, size, stream) == size;
}

bool pck_parts_finish(pck_parts *parts, const ct_pck *old, bool has_lead) {
    for (int i = 0; i < parts->count; i++) {
        if (!cli_output_finish(&parts->items[i].output)) return false;
    }
    parts->stands_alone = parts->count == 1 && has_lead;
    if (!old || parts->stands_alone || (parts->count == 1 && ct_pck_get_info(old).part_count == 1))
        return true;
    cli_output *joined = &parts->joined;
    if (!cli_output_open(joined, parts->items[0].path, CLI_OVERWRITE_EDITED)) return false;
    ct_error error = {0};
    if (ct_pck_join(old, write_joined, joined->stream, &error) == CT_OK)
        return cli_output_finish(joined);
    cli_fail_with("cannot write %s: %s", joined->path,
                  ferror(joined->stream) ? strerror(errno) : error.message);
    return false;
}

static bool place(cli_output *output) {
    bool placed = cli_output_commit(output);
    cli_output_sync_folder(output);
    return placed;
}

/* A part left from a larger archive would be read as this one's. */
static bool remove_spare_parts(const pck_parts *parts) {
    for (int i = CT_MAX_PCK_PARTS - 1; i >= parts->count; i--) {
        const char *path = parts->items[i].path;
        if (!cli_examine(path).exists) continue;
        if (!cli_remove_file(path)) {
            cli_fail_with("cannot remove %s: %s", path, strerror(errno));
            return false;
        }
        cli_output_sync_folder(&parts->items[0].output);
    }
    return true;
}

bool pck_parts_commit(pck_parts *parts) {
    if (parts->stands_alone) return place(&parts->items[0].output) && remove_spare_parts(parts);
    if ((parts->joined.stream && !place(&parts->joined)) || !remove_spare_parts(parts))
        return false;
    for (int i = parts->count - 1; i >= 0; i--) {
        if (!place(&parts->items[i].output)) return false;
    }
    return true;
}
