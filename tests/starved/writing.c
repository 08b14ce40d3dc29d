#include "starved/starved.h"

#include "cantrip/angelica.h"
#include "cantrip/editor.h"

#include "base/hash.h"

static uint64_t take(uint64_t hash, ct_buffer *buffer) {
    hash = ct_hash_bytes(hash, buffer->bytes, buffer->size);
    ct_buffer_free(buffer);
    return hash;
}

static ct_document *edit(ct_document *effect, const ct_document_options *options) {
    ct_editor *editor;
    ct_editor_field field;
    RETRY((editor = ct_editor_create(effect, &options->allocator, &error)));
    ct_document_destroy(effect);
    REQUIRE(ct_editor_find(ct_editor_root(editor), "elements", &field));
    RETRY(ct_editor_insert(editor, &field, 0, 0, &error) == CT_OK);
    REQUIRE(ct_editor_find(ct_editor_root(editor), "elements[0].name", &field));
    RETRY(ct_editor_set_text(editor, &field, 0, "copy", &error) == CT_OK);
    RETRY((effect = ct_editor_finish(editor, options, &error)));
    ct_editor_destroy(editor);
    return effect;
}

/* FILE NAME_TO_WRITE... */
uint64_t convert_document(char **arguments) {
    const ct_document_options options = {.allocator = counting_allocator(&counts)};
    ct_assets *assets = ct_assets_create(NULL, NULL);
    ct_file file;
    ct_document *document;
    ct_buffer out;
    REQUIRE(ct_assets_open_file(assets, *arguments, &file, &error) == CT_OK);
    RETRY((document = ct_document_read(file.bytes, file.size, file.name, &options, &error)));
    ct_assets_close_file(assets, &file);
    ct_assets_destroy(assets);
    if (arguments[1] && ct_document_gfx(document)) document = edit(document, &options);
    RETRY(ct_document_describe(document, CT_DESCRIBE_OUTLINE, &out, &error) == CT_OK);
    uint64_t hash = take(0, &out);
    while (*++arguments) {
        RETRY(ct_document_write(document, *arguments, &out, &error) == CT_OK);
        hash = take(hash, &out);
    }
    ct_document_destroy(document);
    return hash;
}

static bool write_to_hash(void *hash, int part, uint32_t offset, const void *bytes, size_t size) {
    *(uint64_t *)hash = ct_hash_bytes(*(uint64_t *)hash + (uint64_t)part + offset, bytes, size);
    return true;
}

static bool pack(const char *folder, uint64_t *hash) {
    *hash = 0;
    ct_pck_writer_def def = {write_to_hash, .user = hash, .allocator = counting_allocator(&counts)};
    ct_pck_writer *writer = ct_pck_writer_create(&def, &error);
    bool whole = writer && ct_pck_writer_add_folder(writer, folder, &error) == CT_OK &&
                 ct_pck_writer_finish(writer, &error) == CT_OK;
    ct_pck_writer_destroy(writer);
    return whole;
}

/* FOLDER */
uint64_t pack_folder(char **arguments) {
    uint64_t hash;
    RETRY(pack(*arguments, &hash));
    return hash;
}
