/* Turning an imported model into a draft. */
#ifndef CT_ASSETS_MODELS_IMPORTED_H
#define CT_ASSETS_MODELS_IMPORTED_H

#include "assets/models/draft.h"
#include "import/model.h"

/* What a node is in the rig. */
typedef struct ct_fitted_node {
    int joint;         /* its own or, failing that, the nearest above it; -1 for none */
    ct_transform rest; /* node to model, with no joint flattened */
    bool is_joint, has_joints_below;
    bool is_gone; /* it is no joint, and scales of zero leave it no area */
} ct_fitted_node;

typedef struct ct_fitting {
    ct_draft *draft;
    const ct_source *source;
    const ct_imported_model *model;
    ct_fitted_node *nodes;
    ct_transform *joint_rests; /* joint to model, likewise */
} ct_fitting;

void ct_fit_meshes(ct_fitting *fitting);
void ct_fit_scales(const ct_fitting *fitting);

#endif
