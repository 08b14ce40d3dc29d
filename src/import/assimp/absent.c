/* Stands in for this folder in a build without Assimp. */
#include "import/model.h"

void ct_import_assimp(ct_model_import *import, bool is_fbx) {
    ct_reading_fail(&import->reading, CT_ERROR_UNSUPPORTED, 0,
                    "this build has no Assimp, so it reads no %s; export the model as glTF 2",
                    is_fbx ? "FBX" : "glTF 1");
}
