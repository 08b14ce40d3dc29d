#include "support/effekseer_writer.h"

#include <limits.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct writer {
    efk_bytes out;
    size_t capacity;
    int version;
} writer;

static void put_bits(writer *to, uint32_t bits, int size) {
    if (to->out.size + 4 > to->capacity) {
        to->capacity = 2 * to->capacity + 1024;
        char *grown = realloc(to->out.bytes, to->capacity);
        if (!grown) abort();
        to->out.bytes = grown;
    }
    for (int i = 0; i < size; i++) to->out.bytes[to->out.size++] = (char)(bits >> 8 * i);
}

static void put_int(writer *to, int value) {
    put_bits(to, (uint32_t)value, 4);
}

static void put_float(writer *to, float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    put_bits(to, bits, 4);
}

static size_t open_block(writer *to) {
    put_int(to, 0);
    return to->out.size;
}

static void close_block(writer *to, size_t start, size_t unit) {
    size_t count = (to->out.size - start) / unit;
    for (size_t i = 0; i < 4; i++) to->out.bytes[start - 4 + i] = (char)(count >> 8 * i);
}

static const char *put_path(writer *to, const char *at) {
    size_t start = open_block(to);
    while (*at != '"') {
        uint32_t character = (unsigned char)*at++;
        int more = (character >= 0xC0) + (character >= 0xE0) + (character >= 0xF0);
        if (more) character &= 0x3Fu >> more;
        while (more--) character = character << 6 | ((unsigned char)*at++ & 0x3Fu);
        if (character > 0xFFFF) put_bits(to, 0xD800 + ((character - 0x10000) >> 10), 2);
        put_bits(to, character > 0xFFFF ? 0xDC00 + (character & 0x3FF) : character, 2);
    }
    put_bits(to, 0, 2);
    close_block(to, start, 2);
    return at + 1;
}

static const char *put_number(writer *to, const char *at) {
    bool is_byte = *at == 'b';
    char *end = NULL, *int_end = NULL;
    float real = strtof(at + is_byte, &end);
    long whole = strtol(at + is_byte, &int_end, 10);
    if (end == at + is_byte) {
        fprintf(stderr, "cannot read the script at: %s\n", at);
        abort();
    }
    bool is_float = end != int_end;
    for (long count = *end == '*' ? strtol(end + 1, &end, 10) : 1; count > 0; count--) {
        if (is_float) put_float(to, real);
        if (!is_float) put_bits(to, (uint32_t)whole, is_byte ? 1 : 4);
    }
    return end;
}

/* Writes up to a closing bracket or the end, and returns what follows. */
static const char *put(writer *to, const char *at) {
    while (*at && *at != ']' && *at != '}') {
        char *end = NULL;
        if (*at == ' ') {
            at++;
        } else if (*at == '[') {
            size_t start = open_block(to);
            at = put(to, at + 1);
            close_block(to, start, 1);
        } else if (*at == '{') {
            size_t before = to->out.size;
            long first = at[1] == '-' ? 0 : strtol(at + 1, NULL, 10);
            const char *dash = at + strcspn(at, "-");
            long last = dash[1] == ' ' ? LONG_MAX : strtol(dash + 1, NULL, 10);
            at = put(to, dash + strcspn(dash, " "));
            if (to->version < first || to->version > last) to->out.size = before;
        } else if (*at == '#') {
            uint32_t rgba = (uint32_t)strtoul(at + 1, &end, 16);
            for (int i = 3; i >= 0; i--) put_bits(to, rgba >> 8 * i, 1);
            at = end;
        } else if (*at == '\'') {
            while (*++at != '\'') put_bits(to, (unsigned char)*at, 1);
            at++;
        } else {
            at = *at == '"' ? put_path(to, at + 1) : put_number(to, at);
        }
    }
    return *at ? at + 1 : at;
}

/* A block that files have from version `first` on. */
static void put_from(writer *to, int first, const char *script, const char *fallback) {
    if (to->version >= first) put(to, script ? script : fallback);
}

static void put_life(writer *to, const efk_node *node) {
    size_t start = open_block(to);
    put(to, "{14- -1*7} {1802- -1 -1}");
    put_int(to, node->count ? node->count : 1);
    put_from(to, 0, node->bindings, "2 2 2");
    put(to, "{1802- 0}");
    put_from(to, 0, node->deaths, "1 {-1801 0 0}");
    for (int i = 0; i < 2; i++) put_int(to, node->life ? node->life : 100);
    int ends = to->version >= 9 ? 2 : 1;
    for (int i = 0; i < ends; i++) put_float(to, node->interval);
    for (int i = 0; i < ends; i++) put_float(to, node->delay);
    put(to, "{1802- 1 1}");
    put_from(to, 1802, node->triggers, "b0*8");
    close_block(to, start, 1);
}

static void put_look(writer *to, const efk_node *node) {
    if (node->material) {
        put(to, node->material);
    } else {
        put(to, "{15- 0} {1600- 1.}");
        put_from(to, 0, node->texture, "-1");
        put(to, "{15- -1} {1600- -1*5}");
    }
    put_from(to, 0, node->blend, "2");
    put_from(to, 0, node->sampling, "1 0");
    put(to, "{15- 1 0} {1600- 1 0 1 0 1 0 1 0 1 0} {5- 1 0}");
    put_from(to, 0, node->fades, "0 0");
    put_from(to, 0, node->uv, "0");
    put_from(to, 1600, node->extra_uvs, "0 0 0. 0 -1 0 0 0.");
    put_from(to, 1801, node->flip, "0");
    put_from(to, 10, node->color_binding, "0");
    put_from(to, 9, node->distortion, "{-14 0} 1.");
    put_from(to, 15, node->custom_data, "0 0");
    if (to->version >= 1605) put_int(to, node->cutoff != NULL);
    put_from(to, 1600, node->cutoff, "{-1604 0 [-1 0.] 0. #00000000 1}");
    put_from(to, 1602, node->rim, "0");
    put_from(to, 1603, node->soft, "0. {1604- 0. 0.}");
}

/* In these, F stands for the facing, C for the colour, and B and T for the blend and the texture of
 * the versions that have no look. */
static const char *const SHAPES[][8] = {
    [EFK_SPRITE] = {"0", "B", "F", "C", "0 1 -.5 -.5 .5 -.5 -.5 .5 .5 .5", "T"},
    [EFK_RIBBON] = {"B", "{15- 0} {1700- 0} 0", "C", "0 1 -.5 .5 {13- 1}", "T"},
    [EFK_RING] = {"0", "B", "F", "{15- 0} 16  0 360.  0 2. 0.  0 1. 0.  0 .5", "C", "C", "C", "T"},
    [EFK_MODEL] = {"{1602- 0} {7- 1.} 0 {-14 -1}", "F", "{-14 0} 2", "C", "{1600-1601 0}"},
    [EFK_TRACK] = {"{15- 0} 0 1. 0 1. 0 1. {13- 1} {1700- 0 0}", "C", "C", "C", "C", "C", "C"},
};

static void put_shape(writer *to, const efk_node *node) {
    for (int i = 0; i < 8 && SHAPES[node->type][i]; i++) {
        const char *part = SHAPES[node->type][i];
        switch (*part) {
        case 'F':
            put_from(to, node->type == EFK_MODEL ? 12 : 0, node->facing,
                     node->type == EFK_SPRITE ? "0" : "2");
            break;
        case 'C':
            put_from(to, 0, node->color, "0 #ffffffff");
            break;
        case 'B':
            if (to->version < 3) put_from(to, 0, node->blend, "2");
            break;
        case 'T':
            if (to->version < 3) put_from(to, 0, node->texture, "-1");
            break;
        default:
            put(to, part);
        }
    }
}

static void put_node(writer *to, const efk_node *node, int rank) {
    put_int(to, node->type);
    if (to->version >= 10) put_int(to, !node->hidden);
    if (to->version >= 13) put_int(to, rank);
    if (node->life_block) put(to, node->life_block);
    if (!node->life_block) put_life(to, node);
    put_from(to, 1600, node->steering, "");
    if (to->version < 1802) put_from(to, 1701, node->triggers, "b0");
    put_from(to, 1702, node->detail, "15 0");
    put_from(to, 0, node->position, "0 [{14- -1} 0.*3]");
    put_from(to, 1500, node->forces, "0");
    if (to->version <= 1600) put_from(to, 0, node->old_force, "0 []");
    put_from(to, 0, node->rotation, "0 [{14- -1} 0.*3]");
    put_from(to, 0, node->scale, "0 [{14- -1} 1.*3]");
    put_from(to, 0, node->birthplace, "0 0 0.*6");
    put_from(to, 12, node->depth_block, "0. 0 0 {15- 1. 3.4028235e38} {13- 0 0} 0.");
    put_from(to, 1704, node->kill_zone, "0 1");
    put_from(to, 1801, node->collision, "0*10");
    if (to->version >= 3) put_look(to, node);
    put_int(to, node->type);
    if (node->shape) put(to, node->shape);
    if (!node->shape) put_shape(to, node);
    put_from(to, 0, node->sound, "0");
    put_from(to, 1800, node->gpu_particles, "0");
}

static bool is_drawn(const efk_node *node) {
    return node->type != EFK_EMPTY && !node->hidden;
}

static int count_children(const efk_effect *effect, int first, int depth) {
    int count = 0;
    for (int i = first; i < effect->node_count && effect->nodes[i].depth >= depth; i++)
        count += effect->nodes[i].depth == depth;
    return count;
}

static void put_header(writer *to, const efk_effect *effect) {
    put(to, "'SKFE'");
    put_int(to, to->version);
    put_from(to, 0, effect->color_textures, "0");
    put_from(to, 9, effect->normal_textures, "0");
    put_from(to, 9, effect->distortion_textures, "0");
    put_from(to, 0, effect->sounds, "0");
    put_from(to, 6, effect->models, "0");
    put_from(to, 15, effect->materials, "0");
    put_from(to, 1607, effect->curves, "0");
    put_from(to, 1607, effect->procedural_meshes, "0");
    put_from(to, 14, effect->inputs, "4 0.*4");
    put_from(to, 14, effect->equations, "0");
    if (to->version < 1607) {
        put_from(to, 1600, effect->curves, "0");
        put_from(to, 1600, effect->procedural_meshes, "0");
    }
    int drawn = 0;
    for (int i = 0; i < effect->node_count; i++) drawn += is_drawn(&effect->nodes[i]);
    if (to->version >= 13) put_int(to, drawn);
    put(to, "{13- 0}");
    if (to->version >= 2) put_float(to, effect->magnification != 0 ? effect->magnification : 1);
    put_from(to, 11, effect->seed, "-1");
    put_from(to, 9, effect->bounds, "0");
    put_from(to, 1702, effect->detail_distances, "0.*3");
}

efk_bytes efk_write(const efk_effect *effect) {
    writer to = {.version = effect->version ? effect->version : 1810};
    if (effect->in_container) put(&to, "'EFKE' 0 'INFO' [0] 'EDIT' ['odd'] 'BIN_'");
    size_t start = effect->in_container ? open_block(&to) : 0;
    put_header(&to, effect);
    put_int(&to, -1);
    put_int(&to, count_children(effect, 0, 0));
    for (int i = 0, rank = 0; i < effect->node_count; i++) {
        const efk_node *node = &effect->nodes[i];
        put_node(&to, node, is_drawn(node) ? rank++ : -1);
        put_int(&to, count_children(effect, i + 1, node->depth + 1));
    }
    if (effect->in_container) close_block(&to, start, 1);
    return to.out;
}

efk_bytes efk_write_script(int version, const char *script) {
    writer to = {.version = version};
    put(&to, script);
    return to.out;
}
