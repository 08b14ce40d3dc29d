/* The container of an .efkefc, and the header of the body that it or an .efk holds. */
#include "import/effekseer/read.h"

#include "import/effekseer/input.h"

#include <limits.h>
#include <string.h>

enum { MARK_SIZE = 4, NEWEST_VERSION = 1810, LONGEST_PATH_UNITS = 4096, PROJECT_HEAD_BYTES = 512 };

static bool starts_with(const ct_reading *reading, const char *mark) {
    return reading->size >= MARK_SIZE && memcmp(reading->bytes, mark, MARK_SIZE) == 0;
}

static bool is_project(const ct_reading *reading) {
    char head[PROJECT_HEAD_BYTES + 1] = {0};
    size_t length = 0;
    for (size_t i = 0; i < reading->size && i < PROJECT_HEAD_BYTES; i++) {
        /* Leaves the ASCII of UTF-8 and UTF-16 alike, without a byte order mark. */
        unsigned char byte = (unsigned char)reading->bytes[i];
        if (byte > ' ' && byte < 0x80) head[length++] = (char)byte;
    }
    return head[0] == '<' && strstr(head, "<EffekseerProject");
}

bool ct_efk_recognize(const ct_reading *reading) {
    return starts_with(reading, "SKFE") || starts_with(reading, "EFKE") || is_project(reading);
}

static const char *read_path(ct_efk_input *in) {
    size_t units =
        (size_t)ct_binary_count(&in->bytes, "characters in a path", 2, LONGEST_PATH_UNITS);
    const unsigned char *bytes = ct_binary_take(&in->bytes, 2 * units);
    if (!bytes) return "";
    if (units == 0 || bytes[2 * units - 2] || bytes[2 * units - 1])
        ct_binary_fail(&in->bytes, CT_ERROR_INVALID, "a path lacks its closing zero");
    char *path = ct_reading_allocate(in->bytes.reading, units, 3);
    if (!path) return "";
    ct_utf16_to_utf8(bytes, units - 1, true, path);
    for (char *slash = strchr(path, '\\'); slash; slash = strchr(slash, '\\')) *slash = '/';
    return path;
}

static void read_paths(ct_efk_input *in, ct_efk_paths *paths, const char *what) {
    const char **items = ct_efk_list(&in->bytes, what, 6, sizeof *items, &paths->count);
    for (int i = 0; i < paths->count; i++) items[i] = read_path(in);
    paths->items = items;
}

static void skip_procedural_mesh(ct_efk_input *in) {
    static const size_t PROFILE_BYTES[] = {12, 8, 12, 32};
    bool is_long = in->version >= 1608;
    bool is_ribbons = ct_efk_choice(in, "kind of procedural mesh", 1) == 1;
    size_t surface_bytes = is_long ? 20 : 16;
    ct_efk_skip(in, is_ribbons ? 40 : surface_bytes);
    ct_efk_skip(in, PROFILE_BYTES[ct_efk_choice(in, "profile", 3)]);
    ct_efk_choice(in, "axis", 2);
    ct_efk_skip(in, 96 + 24 + 8);          /* noises, colours and the centre's area */
    if (is_long) ct_efk_skip(in, 20 + 52); /* more colours, their noise and a rectangle */
}

static void read_curves_and_meshes(ct_efk_input *in) {
    read_paths(in, &in->effect->curves, "curves");
    int count = ct_binary_count(&in->bytes, "procedural meshes", 164, INT_MAX);
    for (int i = 0; i < count; i++) skip_procedural_mesh(in);
    in->effect->procedural_mesh_count = count;
}

static void read_lists(ct_efk_input *in) {
    ct_efk_effect *effect = in->effect;
    read_paths(in, &effect->color_textures, "colour textures");
    if (in->version >= 9) {
        read_paths(in, &effect->normal_textures, "normal textures");
        read_paths(in, &effect->distortion_textures, "distortion textures");
    }
    read_paths(in, &effect->sounds, "sounds");
    if (in->version >= 6) read_paths(in, &effect->models, "models");
    if (in->version >= 15) read_paths(in, &effect->materials, "materials");
    if (in->version >= 1607) read_curves_and_meshes(in);
    if (in->version >= 14) {
        int inputs = ct_binary_count(&in->bytes, "inputs", 4, INT_MAX);
        int kept = inputs < CT_EFK_INPUTS ? inputs : CT_EFK_INPUTS;
        ct_efk_floats(in, effect->inputs, kept);
        ct_efk_skip(in, 4 * (size_t)(inputs - kept));
        ct_efk_read_equations(in);
    }
    if (in->version >= 1600 && in->version < 1607) read_curves_and_meshes(in);
}

static void read_version(ct_efk_input *in) {
    int version = ct_efk_int(in);
    ct_binary field = {in->bytes.reading, in->bytes.at - 4, in->bytes.part};
    if (version > NEWEST_VERSION) {
        ct_binary_fail(&field, CT_ERROR_UNSUPPORTED,
                       "version %d is above %d, the newest known, which Effekseer 1.8 writes",
                       version, NEWEST_VERSION);
    } else if (version == 0 || version == 1700 || version == 1800) {
        ct_binary_fail(&field, CT_ERROR_UNSUPPORTED,
                       "version %d is from a preview of Effekseer and has no fixed layout; save "
                       "the effect again from a released editor",
                       version);
    } else if (version < 0) {
        ct_efk_unknown(in, "version", version, 4);
    }
    in->version = in->effect->version = version;
}

static void read_body(ct_efk_input *in) {
    ct_efk_effect *effect = in->effect;
    in->bytes.part = "the header";
    ct_binary start = in->bytes;
    const unsigned char *mark = ct_binary_take(&in->bytes, MARK_SIZE);
    if (mark && memcmp(mark, "SKFE", MARK_SIZE) != 0)
        ct_binary_fail(&start, CT_ERROR_INVALID,
                       "it lacks the mark \"SKFE\" of an Effekseer effect");
    read_version(in);
    read_lists(in);
    if (in->version >= 13) {
        ct_efk_skip(in, 4); /* how many nodes have a draw rank */
        effect->back_count = ct_efk_int(in);
    }
    effect->magnification = in->version >= 2 ? ct_efk_float(in) : 1;
    effect->lengths_are_magnified = in->version >= 2 && in->version < 8;
    effect->blends_birth_matrices = in->version >= 1705;
    effect->seed = in->version >= 11 ? ct_efk_int(in) : -1;
    effect->has_bounds = in->version >= 9 && ct_efk_choice(in, "type of bounds", 1) == 1;
    if (effect->has_bounds) {
        effect->bounds_radius = ct_efk_float(in);
        effect->bounds_center = ct_efk_vec3(in);
    }
    if (in->version >= 1702) ct_efk_floats(in, effect->detail_distances, 3);
    ct_efk_read_nodes(in);
    in->bytes.part = "the end of the effect";
    ct_binary_end(&in->bytes);
}

/* Only the first body is read. A second is for older runtimes, and often does not parse. */
static void read_container(ct_efk_input *in) {
    ct_reading *reading = in->bytes.reading;
    size_t file_size = reading->size, body_start = 0, body_end = 0;
    ct_efk_skip(in, MARK_SIZE + 4);
    while (ct_efk_ok(in) && in->bytes.at < file_size) {
        const unsigned char *name = ct_binary_take(&in->bytes, MARK_SIZE);
        size_t size = (size_t)ct_binary_count(&in->bytes, "bytes in a chunk", 1, INT_MAX);
        if (name && !body_start && memcmp(name, "BIN_", MARK_SIZE) == 0) {
            body_start = in->bytes.at;
            body_end = body_start + size;
        }
        ct_efk_skip(in, size);
    }
    if (!body_start) ct_binary_fail(&in->bytes, CT_ERROR_INVALID, "it ends with no BIN_ chunk");
    if (!ct_efk_ok(in)) return;
    in->bytes.at = body_start;
    reading->size = body_end;
    read_body(in);
    reading->size = file_size;
}

const ct_efk_effect *ct_efk_read_effect(ct_reading *reading) {
    if (is_project(reading)) {
        ct_reading_fail(reading, CT_ERROR_UNSUPPORTED, 0,
                        "this is an .efkproj, which only Effekseer's editor reads; open it there "
                        "and save it again, as an .efkefc");
    }
    ct_efk_effect *effect = ct_reading_allocate(reading, 1, sizeof *effect);
    if (!effect) return NULL;
    ct_efk_input in = {.bytes = {reading, 0, "the chunks"}, .effect = effect};
    if (starts_with(reading, "EFKE")) {
        read_container(&in);
    } else {
        read_body(&in);
    }
    return ct_reading_ok(reading) ? effect : NULL;
}
