/* Effekseer's model files, as static meshes. */
#ifndef CT_IMPORT_EFFEKSEER_MESH_H
#define CT_IMPORT_EFFEKSEER_MESH_H

#include "cantrip/static_mesh.h"
#include "formats/reading.h"

#define CT_EFK_MODEL_EXTENSION ".efkmodel"

/* Mirrored in X, in the reading's arena. NULL if the reading fails. */
const ct_static_mesh *ct_efk_read_mesh(ct_reading *reading);

#endif
