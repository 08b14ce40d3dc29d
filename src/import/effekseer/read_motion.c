/* Where a node's particles are born and how they move: position, forces, rotation and scale. */
#include "import/effekseer/input.h"

enum { NO_TYPE = INT32_MAX - 1 };
/* The types that position, rotation and scale share. */
enum { FIXED, BALLISTIC, EASING };

static int read_type(ct_efk_input *in, const char *what, int last) {
    int type = ct_efk_int(in);
    if (type != NO_TYPE && (type < 0 || type > last)) ct_efk_unknown(in, what, type, 4);
    return ct_efk_ok(in) ? type : NO_TYPE;
}

/* Any type after the shared ones is taken for the F-curve, whose number differs among the three. */
static void read_vector(ct_efk_input *in, ct_efk_value *value, int type) {
    bool has_equations = in->version >= 14;
    switch (type) {
    case FIXED:
        ct_efk_read_fixed(in, value, 3, has_equations);
        break;
    case BALLISTIC:
        ct_efk_read_ballistic(in, value, 3, has_equations);
        break;
    case EASING:
        ct_efk_read_easing(in, value, 3, has_equations, in->version >= 1600);
        break;
    default:
        ct_efk_read_curve_value(in, value, 3);
    }
}

static void read_position(ct_efk_input *in, ct_efk_node *node) {
    enum { CURVE_FILE = 4, BEFORE_CAMERA };
    ct_efk_position *position = &node->position;
    int type = read_type(in, "type of position", BEFORE_CAMERA);
    if (type == CURVE_FILE) {
        position->kind = CT_EFK_POSITION_CURVE_FILE;
        node->omits |= CT_EFK_OMITS_CURVE_FILE;
        ct_efk_check_index(in, ct_efk_read_claim(in), in->effect->curves.count, "curve", true);
        ct_efk_skip(in, 12);
    } else if (type == BEFORE_CAMERA) {
        position->kind = CT_EFK_POSITION_BEFORE_CAMERA;
        ct_efk_read_range(in, &position->distance, 1);
    } else if (type != NO_TYPE) {
        ct_efk_claim size = ct_efk_open(in);
        read_vector(in, &position->value, type);
        ct_efk_close(in, size);
    }
}

static void read_rotation(ct_efk_input *in, ct_efk_rotation *rotation) {
    enum { AXIS_BALLISTIC = 3, AXIS_EASING, TO_VIEWER = 6, ALONG_VELOCITY };
    int type = read_type(in, "type of rotation", ALONG_VELOCITY);
    if (type == NO_TYPE) return;
    ct_efk_claim size = ct_efk_open(in);
    if (type == AXIS_BALLISTIC || type == AXIS_EASING) {
        rotation->kind = CT_EFK_ROTATION_AXIS;
        ct_efk_read_range(in, &rotation->axis, 3);
        if (type == AXIS_BALLISTIC) ct_efk_read_ballistic(in, &rotation->value, 1, false);
        if (type == AXIS_EASING) ct_efk_read_number_easing(in, &rotation->value, true);
    } else if (type == TO_VIEWER) {
        rotation->kind = CT_EFK_ROTATION_TO_VIEWER;
    } else if (type == ALONG_VELOCITY) {
        rotation->kind = CT_EFK_ROTATION_ALONG_VELOCITY;
        rotation->forward = ct_efk_choice(in, "axis", 5);
    } else {
        read_vector(in, &rotation->value, type);
    }
    ct_efk_close(in, size);
}

static void read_scale(ct_efk_input *in, ct_efk_value *scale) {
    enum { UNIFORM_BALLISTIC = 3, UNIFORM_EASING, UNIFORM_CURVE = 6 };
    int type = read_type(in, "type of scale", UNIFORM_CURVE);
    if (type == NO_TYPE) return;
    ct_efk_claim size = ct_efk_open(in);
    switch (type) {
    case UNIFORM_BALLISTIC:
        ct_efk_read_ballistic(in, scale, 1, false);
        break;
    case UNIFORM_EASING:
        ct_efk_read_number_easing(in, scale, false);
        break;
    case UNIFORM_CURVE:
        ct_efk_read_curve_value(in, scale, 1);
        break;
    default:
        read_vector(in, scale, type);
    }
    ct_efk_close(in, size);
}

static void read_attraction(ct_efk_input *in, ct_efk_force *force) {
    force->attraction.steering = ct_efk_float(in);
    force->attraction.near_range = ct_efk_float(in);
    force->attraction.far_range = ct_efk_float(in);
}

static void read_falloff(ct_efk_input *in, ct_efk_falloff *falloff) {
    falloff->exponent = ct_efk_float(in);
    falloff->max = ct_efk_float(in);
    falloff->min = ct_efk_float(in);
}

static void read_force(ct_efk_input *in, ct_efk_force *force) {
    bool is_old = in->version < 1601;
    int kind = ct_efk_choice(in, "force", CT_EFK_FORCE_ATTRACTION);
    if (kind > CT_EFK_FORCE_VORTEX && kind < CT_EFK_FORCE_DRAG)
        ct_efk_unknown(in, "force", kind, 4);
    force->kind = (ct_efk_force_kind)kind;
    force->power = 1;
    if (in->version >= 1600) {
        force->power = ct_efk_float(in);
        force->center = ct_efk_vec3(in);
        force->angles = ct_efk_vec3(in);
    }
    switch (force->kind) {
    case CT_EFK_FORCE_PUSH:
        force->push_weakens = ct_efk_flag(in);
        break;
    case CT_EFK_FORCE_VORTEX:
        force->vortex.has_steady_speed = is_old || ct_efk_choice(in, "vortex", 1) == 1;
        force->vortex.speed = force->power / (is_old ? 60.0f : 12.0f);
        break;
    case CT_EFK_FORCE_TURBULENCE:
        force->turbulence.is_fine = is_old || ct_efk_choice(in, "turbulence", 1) == 1;
        force->turbulence.seed = ct_efk_int(in);
        force->turbulence.cell_size = ct_efk_float(in);
        force->turbulence.strength = is_old ? ct_efk_float(in) : force->power / 10;
        force->turbulence.octaves = ct_efk_int(in);
        break;
    case CT_EFK_FORCE_GRAVITY:
        force->gravity = ct_efk_vec3(in);
        break;
    case CT_EFK_FORCE_ATTRACTION:
        read_attraction(in, force);
        break;
    default:
        break;
    }
    if (in->version < 1600) return;
    force->falloff_shape = (ct_efk_falloff_shape)ct_efk_choice(in, "falloff", CT_EFK_FALLOFF_CONE);
    if (force->falloff_shape >= CT_EFK_FALLOFF_SPHERE) read_falloff(in, &force->by_distance);
    if (force->falloff_shape >= CT_EFK_FALLOFF_TUBE) read_falloff(in, &force->across);
}

static void read_old_force(ct_efk_input *in, ct_efk_force *force) {
    enum { GRAVITY = 1, ATTRACTION };
    int type = ct_efk_choice(in, "force", ATTRACTION);
    ct_efk_claim size = ct_efk_open(in);
    if (type == GRAVITY) {
        *force =
            (ct_efk_force){.kind = CT_EFK_FORCE_GRAVITY, .power = 1, .gravity = ct_efk_vec3(in)};
    } else if (type == ATTRACTION) {
        *force = (ct_efk_force){.kind = CT_EFK_FORCE_ATTRACTION, .power = ct_efk_float(in)};
        read_attraction(in, force);
    }
    ct_efk_close(in, size);
}

static void read_circle(ct_efk_input *in, ct_efk_birthplace *place) {
    place->divisions = ct_efk_divisions(in);
    ct_efk_read_range(in, &place->radius, 1);
    ct_efk_read_range(in, &place->first_angle, 1);
    ct_efk_read_range(in, &place->last_angle, 1);
    place->order = (ct_efk_order)ct_efk_choice(in, "order of births", CT_EFK_ORDER_BACKWARDS);
    place->axis = in->version >= 10 ? ct_efk_choice(in, "axis", 2) : 2;
    if (in->version >= 10) ct_efk_read_range(in, &place->jitter, 1);
}

static void read_birthplace(ct_efk_input *in, ct_efk_node *node) {
    ct_efk_birthplace *place = &node->birthplace;
    place->turns = ct_efk_flag(in);
    place->kind = (ct_efk_birthplace_kind)ct_efk_choice(in, "birthplace", CT_EFK_BIRTH_LINE);
    switch (place->kind) {
    case CT_EFK_BIRTH_BOX:
        ct_efk_read_range(in, &place->box, 3);
        break;
    case CT_EFK_BIRTH_SPHERE:
        ct_efk_read_range(in, &place->radius, 1);
        ct_efk_read_range(in, &place->about_x, 1);
        ct_efk_read_range(in, &place->about_y, 1);
        break;
    case CT_EFK_BIRTH_MODEL:
        place->mesh.source = ct_efk_read_mesh_source(in);
        ct_efk_read_mesh_index(in, node, &place->mesh, true);
        place->method = (ct_efk_mesh_method)ct_efk_choice(in, "way to be born on a model",
                                                          CT_EFK_ON_RANDOM_TRIANGLE);
        place->mesh_is_in_world = in->version >= 1802 && ct_efk_choice(in, "space", 1) == 1;
        break;
    case CT_EFK_BIRTH_CIRCLE:
        read_circle(in, place);
        break;
    case CT_EFK_BIRTH_LINE:
        place->divisions = ct_efk_divisions(in);
        ct_efk_read_range(in, &place->start, 3);
        ct_efk_read_range(in, &place->end, 3);
        ct_efk_read_range(in, &place->jitter, 1);
        place->order = (ct_efk_order)ct_efk_choice(in, "order of births", CT_EFK_ORDER_FORWARDS);
        break;
    }
}

void ct_efk_read_motion(ct_efk_input *in, ct_efk_node *node) {
    read_position(in, node);
    int forces = in->version >= 1500 ? ct_binary_count(&in->bytes, "forces", 4, CT_EFK_FORCES) : 0;
    for (int i = 0; i < forces; i++) read_force(in, &node->forces[i]);
    if (in->version <= 1600) read_old_force(in, &node->forces[CT_EFK_FORCES - 1]);
    read_rotation(in, &node->rotation);
    read_scale(in, &node->scale);
    read_birthplace(in, node);
}
