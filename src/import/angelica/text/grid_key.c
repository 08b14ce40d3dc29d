/* A grid's shape key: little-endian words in Base64. The time comes first, and then three floats
 * and a colour for each vertex. */
#include "import/angelica/text/lines.h"

#include <string.h>

enum { LINE_LENGTH = 1500, MOST_LINES = 1024, WORDS_PER_VERTEX = 4, WORD_BYTES = 4 };

static const char DIGITS[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/* Appends to `bytes`, carrying the bits of an unfinished byte from line to line. */
typedef struct decoder {
    ct_array bytes;
    uint32_t bits;
    int bit_count;
} decoder;

static void decode_line(ct_text *text, decoder *to) {
    const char *at = ct_text_read_base64(text);
    int line = text->line - 1;
    for (; *at && *at != '='; at++) {
        const char *digit = strchr(DIGITS, *at);
        if (!digit) {
            ct_reading_fail(text->reading, CT_ERROR_INVALID, line, "expected a line of Base64");
            return;
        }
        to->bits = to->bits << 6 | (uint32_t)(digit - DIGITS);
        to->bit_count += 6;
        if (to->bit_count < 8) continue;
        to->bit_count -= 8;
        if (!ct_array_append(&to->bytes, &(uint8_t){(uint8_t)(to->bits >> to->bit_count)}, 1)) {
            ct_reading_fail(text->reading, CT_ERROR_MEMORY, 0, "out of memory");
        }
    }
}

static uint32_t word_at(const ct_array *bytes, int index) {
    const uint8_t *at = ct_array_at(bytes, index * WORD_BYTES);
    return at[0] | (uint32_t)at[1] << 8 | (uint32_t)at[2] << 16 | (uint32_t)at[3] << 24;
}

static void unpack(ct_reading *reading, const ct_array *bytes, ct_grid_key *key, int line) {
    if (bytes->count < WORD_BYTES) {
        ct_reading_fail(reading, CT_ERROR_INVALID, line, "the grid's key is empty");
        return;
    }
    int count = (bytes->count / WORD_BYTES - 1) / WORDS_PER_VERTEX;
    ct_grid_vertex *vertices = ct_reading_allocate(reading, (size_t)count, sizeof *vertices);
    if (!vertices) return;
    *key = (ct_grid_key){(int)word_at(bytes, 0), vertices, count};
    for (int i = 0; i < count; i++) {
        uint32_t words[WORDS_PER_VERTEX];
        for (int j = 0; j < WORDS_PER_VERTEX; j++) {
            words[j] = word_at(bytes, 1 + i * WORDS_PER_VERTEX + j);
        }
        memcpy(&vertices[i].position, words, sizeof(ct_vec3));
        vertices[i].color = ct_color_of_argb(words[3]);
        if (!ct_vec3_is_finite(vertices[i].position)) {
            ct_reading_fail(reading, CT_ERROR_INVALID, line,
                            "vertex %d of the grid's key is not finite", i);
        }
    }
}

void ct_grid_key_read(ct_text *text, ct_grid_key *key) {
    int line = text->line;
    decoder to = {.bytes = CT_ARRAY_OF(uint8_t, &text->reading->arena->allocator)};
    int count = ct_text_read_count(text, "GridAnimationLines", MOST_LINES);
    for (int i = 0; i < count && ct_reading_ok(text->reading); i++) decode_line(text, &to);
    unpack(text->reading, &to.bytes, key, line);
    ct_array_free(&to.bytes);
}

static uint32_t byte_of(const ct_grid_key *key, int index) {
    int word = index / WORD_BYTES - 1;
    uint32_t words[WORDS_PER_VERTEX] = {0};
    if (word >= key->vertex_count * WORDS_PER_VERTEX) return 0;
    if (word >= 0) {
        const ct_grid_vertex *vertex = &key->vertices[word / WORDS_PER_VERTEX];
        memcpy(words, &vertex->position, sizeof(ct_vec3));
        words[3] = ct_argb_of_color(vertex->color);
    }
    uint32_t value = word < 0 ? (uint32_t)key->time_ms : words[word % WORDS_PER_VERTEX];
    return value >> (index % WORD_BYTES * 8) & 0xFF;
}

void ct_grid_key_write(ct_writing *writing, const ct_grid_key *key) {
    int size = (1 + key->vertex_count * WORDS_PER_VERTEX) * WORD_BYTES;
    int line_bytes = LINE_LENGTH / 4 * 3;
    ct_write_text(writing, "\r\nGridAnimationLines: ");
    ct_write_int(writing, (size + line_bytes - 1) / line_bytes);
    for (int i = 0; i < size; i += 3) {
        if (i % line_bytes == 0) ct_write_text(writing, "\r\n");
        uint32_t bits = byte_of(key, i) << 16 | byte_of(key, i + 1) << 8 | byte_of(key, i + 2);
        for (int j = 0; j < 4; j++) {
            ct_write_bytes(writing, i + j > size ? "=" : &DIGITS[bits >> (18 - 6 * j) & 63], 1);
        }
    }
}
