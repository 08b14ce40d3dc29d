/* Names and URIs, which cgltf leaves as the JSON spells them. */
#include "formats/gbk.h"
#include "import/gltf/gltf.h"

#include <string.h>

/* cgltf makes three bytes of each half of a surrogate pair. */
static void join_surrogates(char *text) {
    char *out = text;
    for (const unsigned char *at = (unsigned char *)text; *at;) {
        if (at[0] == 0xED && (at[1] & 0xF0) == 0xA0 && at[2] && at[3] == 0xED &&
            (at[4] & 0xF0) == 0xB0 && at[5]) {
            uint32_t high = (at[1] & 0xFu) << 6 | (at[2] & 0x3Fu);
            uint32_t low = (at[4] & 0xFu) << 6 | (at[5] & 0x3Fu);
            out += ct_utf8_encode(0x10000 + (high << 10 | low), out);
            at += 6;
        } else {
            *out++ = (char)*at++;
        }
    }
    *out = '\0';
}

static char *unescaped(ct_gltf *gltf, const char *text) {
    char *copy = text ? ct_import_copy(gltf->import, text, strlen(text)) : NULL;
    if (!copy) return NULL;
    cgltf_decode_string(copy);
    join_surrogates(copy);
    return copy;
}

const char *ct_gltf_text(ct_gltf *gltf, const char *text) {
    const char *plain = unescaped(gltf, text);
    return plain ? ct_import_text(gltf->import, plain) : "";
}

const char *ct_gltf_path(ct_gltf *gltf, const char *uri) {
    char *plain = unescaped(gltf, uri);
    if (!plain) return "";
    cgltf_decode_uri(plain);
    return ct_import_text(gltf->import, plain);
}

bool ct_gltf_is_data_uri(const char *uri) {
    return strncmp(uri, "data:", 5) == 0;
}

const void *ct_gltf_data_uri(ct_gltf *gltf, const char *uri, size_t *size) {
    static const char MARK[] = ";base64,";
    const char *plain = strchr(uri, '\\') ? unescaped(gltf, uri) : uri;
    const char *digits = plain ? strstr(plain, MARK) : NULL;
    void *bytes = NULL;
    if (digits) {
        digits += strlen(MARK);
        *size = (size_t)((uint64_t)strcspn(digits, "=") * 6 / 8);
        cgltf_options options = {.memory = ct_gltf_memory(gltf->import)};
        cgltf_load_buffer_base64(&options, *size, digits, &bytes);
    }
    if (!bytes) CT_IMPORT_FAIL(gltf->import, "a data: URI is not in base64");
    return bytes;
}
