/* Stands in for the assimp_*.c files in a build without Assimp. */
#include "assets/models/draft.h"

void ct_draft_import(ct_draft *draft, const ct_source *source, const ct_file *file) {
    (void)file;
    ct_draft_fail(
        draft, source, CT_ERROR_UNSUPPORTED,
        "this build reads no glTF or FBX; install Assimp and build with CANTRIP_ASSIMP=ON");
}
