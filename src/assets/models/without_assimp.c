/* Stands in for the assimp_*.c files in a build without Assimp. */
#include "assets/models/draft.h"

void ct_draft_import(ct_draft *draft, const ct_source *source, const ct_file *file) {
    (void)file;
    ct_draft_fail(
        draft, source, CT_ERROR_UNSUPPORTED,
        "this build has no Assimp, so it reads no glTF or FBX; make the rig in code and draw the "
        "model yourself, or use a build with CANTRIP_ASSIMP=ON");
}
