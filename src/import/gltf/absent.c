/* Stands in for this folder in a build without cgltf. */
#include "import/model.h"

void ct_import_gltf(ct_model_import *import) {
    ct_reading_fail(
        &import->reading, CT_ERROR_UNSUPPORTED, 0,
        "this build has no cgltf, so it reads no glTF; use a build with CANTRIP_GLTF=ON");
}
