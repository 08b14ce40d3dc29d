/* The files that parse to a document: each is described, written, read back, loaded and played. */
#include "harness/checks.h"
#include "harness/game.h"
#include "harness/play.h"
#include "targets/targets.h"

#include <string.h>

static ct_document *read_document(fuzz_bytes input, const char *name, ct_error *error) {
    const ct_document_options options = {fuzz_allocator(), fuzz_reporter()};
    return ct_document_read(input.at, input.size, name, &options, error);
}

/* A format may refuse a document, or warn that it loses some of it; otherwise it comes back. */
static void write_and_read_back(const ct_document *document, const char *name) {
    ct_error error = {0};
    ct_buffer first = {0}, second = {0};
    size_t warnings = fuzz_warning_count();
    if (ct_document_write(document, name, &first, &error) != CT_OK) {
        fuzz_require_explained(&error);
        return;
    }
    bool warned = fuzz_warning_count() > warnings;
    ct_document *copy = read_document((fuzz_bytes){first.bytes, first.size}, name, &error);
    fuzz_require(copy, "what was written can be read", error.message);
    fuzz_require(ct_document_write(copy, name, &second, &error) == CT_OK,
                 "what was read back can be written", error.message);
    bool same = first.size == second.size && memcmp(first.bytes, second.bytes, first.size) == 0;
    fuzz_require(same || warned, "what was read back is written the same", name);
    ct_buffer_free(&first);
    ct_buffer_free(&second);
    ct_document_destroy(copy);
}

static void upgrade(const ct_document *document) {
    const ct_document_options options = {fuzz_allocator(), fuzz_reporter()};
    ct_error error = {0};
    ct_document *upgraded = ct_document_upgrade(document, &options, &error);
    if (upgraded) write_and_read_back(upgraded, "upgraded.effect.json");
    if (!upgraded) fuzz_require_explained(&error);
    ct_document_destroy(upgraded);
}

static void write_every_way(const ct_document *document) {
    ct_document_kind kind = ct_document_get_kind(document);
    if (kind == CT_DOCUMENT_EFFECT) {
        write_and_read_back(document, "copy.effect.json");
        write_and_read_back(document, "copy.gfx");
        if (!ct_document_effect(document)) upgrade(document);
    } else if (kind == CT_DOCUMENT_SKILL) {
        write_and_read_back(document, "copy.skill.json");
        write_and_read_back(document, "copy.sgc");
        write_and_read_back(document, "copy.att");
    } else {
        ct_buffer text = {0};
        ct_error error = {0};
        fuzz_require(ct_document_describe(document, CT_DESCRIBE_JSON, &text, &error) == CT_OK,
                     "a document can be described", error.message);
        ct_buffer_free(&text);
    }
}

/* The input is the file `name`, and `played` is that file or one that leads to it. */
static bool try_file(fuzz_bytes input, const char *name, const char *played) {
    ct_error error = {0};
    ct_document *document = read_document(input, name, &error);
    if (!document) {
        fuzz_require_explained(&error);
        fuzz_require(strcmp(error.file, name) == 0, "a refusal names the file", error.message);
        return false;
    }
    write_every_way(document);
    ct_document_destroy(document);

    ct_assets *assets = fuzz_game_open(name, input);
    bool loaded = fuzz_play_file(assets, played ? played : name);
    ct_assets_destroy(assets);
    return loaded;
}

bool fuzz_sgc(fuzz_bytes input) {
    bool as_sgc = try_file(input, "gfx/sgc/self.sgc", NULL);
    return try_file(input, "gfx/sgc/self.att", NULL) || as_sgc;
}

bool fuzz_gfx(fuzz_bytes input) {
    return try_file(input, "gfx/self.gfx", NULL);
}

bool fuzz_efk(fuzz_bytes input) {
    return try_file(input, "gfx/self.efk", NULL);
}

/* It is no document; an effect draws it and spawns on it. */
bool fuzz_efkmodel(fuzz_bytes input) {
    ct_assets *assets = fuzz_game_open("gfx/m.efkmodel", input);
    bool loaded = fuzz_play_file(assets, "gfx/m.efkmodel");
    fuzz_play_file(assets, "gfx/frames.effect.json");
    ct_assets_destroy(assets);
    return loaded;
}

bool fuzz_json(fuzz_bytes input) {
    return try_file(input, "gfx/self.json", NULL);
}

bool fuzz_ecm(fuzz_bytes input) {
    return try_file(input, "models/m.ecm", NULL);
}

bool fuzz_smd(fuzz_bytes input) {
    return try_file(input, "models/m.smd", "models/m.ecm");
}

/* Old skeletons hold their own tracks, which only an old .smd plays. */
bool fuzz_bon(fuzz_bytes input) {
    return try_file(input, "models/m.bon", "models/both.rig.json");
}

bool fuzz_ski(fuzz_bytes input) {
    return try_file(input, "models/m.ski", "models/m.ecm");
}

bool fuzz_stck(fuzz_bytes input) {
    return try_file(input, "models/wave.stck", "models/m.smd");
}
