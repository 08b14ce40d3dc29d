/* The inside of an open archive. */
#ifndef CT_ASSETS_PCK_READER_H
#define CT_ASSETS_PCK_READER_H

#include "assets/disk.h"
#include "assets/pck/layout.h"
#include "base/definition.h"

typedef struct ct_pck_place {
    uint64_t offset;
    uint32_t size, stored_size;
} ct_pck_place;

struct ct_pck {
    atomic_int references;
    ct_pck_options options; /* with every default filled in */
    ct_arena arena;
    const char *name;
    const ct_pck_layout *layout;
    ct_pck_info info;
    ct_disk_file parts[CT_MAX_PCK_PARTS];
    uint64_t index_start, index_end;
    ct_pck_paths paths;
    ct_array places; /* of ct_pck_place, by the number of the path */
};

/* One more ct_pck_close is then needed. */
ct_pck *ct_pck_retain(ct_pck *pck);

/* Reads from the joined stream, within `info.size`. */
ct_result ct_pck_read_at(const ct_pck *pck, uint64_t offset, void *bytes, size_t size,
                         ct_error *error);
bool ct_pck_lies_within(const ct_pck *pck, const ct_pck_place *place);
/* The same as ct_pck_read, but it leaves a deflated entry so. */
ct_result ct_pck_read_stored(const ct_pck *pck, int index, ct_buffer *out, ct_error *error);
/* Reads the lead and the trailer. `info.entry_count` is then the trailer's claim. */
ct_result ct_pck_read_trailer(ct_pck *pck, ct_error *error);
ct_result ct_pck_read_index(ct_pck *pck, ct_error *error);

#endif
