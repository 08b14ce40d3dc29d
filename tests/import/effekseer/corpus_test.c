/* Real files, against the trees that Effekseer itself read from them. */
#include "import/effekseer/read.h"

#include "assets/disk.h"
#include "formats/json.h"
#include "support/check.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct walk {
    const char *folder, *ending;
    void (*check)(ct_reading *reading);
    int *checked;
} walk;

static ct_reading open_file(const char *path, ct_arena *arena, ct_error *error) {
    void *bytes = NULL;
    ct_reading reading = {.name = path, .arena = arena, .error = error};
    if (ct_disk_read(path, 1 << 26, &(ct_allocator){0}, &bytes, &reading.size, error) != CT_OK)
        fail_msg("%s", error->message);
    reading.bytes = ct_arena_copy(arena, bytes, reading.size, 1);
    free(bytes);
    return reading;
}

static bool visit(void *user, const char *name) {
    walk inner = *(const walk *)user;
    if (name[0] == '.') return true;
    char path[1024];
    snprintf(path, sizeof path, "%s/%s", inner.folder, name);
    inner.folder = path;
    const char *ending = strrchr(name, '.');
    if (!ending) ct_disk_list(path, visit, &inner, NULL);
    if (!ending || strcmp(ending, inner.ending) != 0) return true;
    ct_arena arena = ct_arena_of(NULL);
    ct_error error = {0};
    ct_reading reading = open_file(path, &arena, &error);
    inner.check(&reading);
    if (error.code != CT_OK) fail_msg("%s", error.message);
    ct_arena_free(&arena);
    ++*inner.checked;
    return true;
}

static int check_all(const char *folder, const char *ending, void (*check)(ct_reading *reading)) {
    int checked = 0;
    walk top = {corpus_path("effekseer"), ending, check, &checked};
    char root[512];
    snprintf(root, sizeof root, "%s", top.folder);
    top.folder = root;
    visit(&top, folder);
    return checked;
}

static void check_number(const ct_json *node, const char *key, int actual) {
    const ct_json *expected = ct_json_get(node, key);
    if (expected) assert_near(actual, expected->number, 0);
}

static void check_text(const ct_json *node, const char *key, const char *actual) {
    const ct_json *expected = ct_json_get(node, key);
    char text[512];
    snprintf(text, sizeof text, "%s", expected ? expected->text : "");
    for (char *slash = strchr(text, '\\'); slash; slash = strchr(slash, '\\')) *slash = '/';
    assert_string_equal(actual ? actual : "", text);
}

static void check_node(const ct_efk_node *node, const ct_json *expected) {
    static const char *const TYPES[] = {"root",   "empty", "",      "sprite",
                                        "ribbon", "ring",  "model", "track"};
    check_text(expected, "type", TYPES[node->type + 1]);
    check_number(expected, "parent", node->parent);
    check_number(expected, "count", node->life.count);
    check_number(expected, "blend", (int)node->look.blend);
    check_number(expected, "material", (int)node->look.material);
    if (node->type == CT_EFK_NODE_ROOT) return;
    const ct_json *life = ct_json_get(expected, "life");
    assert_near(node->life.frames.min[0], (float)life->items[0].number, 0);
    assert_near(node->life.frames.max[0], (float)life->items[1].number, 0);
    if (node->is_drawn && node->look.material != CT_EFK_MATERIAL_FILE)
        check_text(expected, "texture", node->look.textures[CT_EFK_TEXTURE_MAIN].path);
    if (node->type == CT_EFK_NODE_MODEL) check_text(expected, "model", node->model.mesh.path);
}

static void check_effect(ct_reading *values) {
    const ct_json *expected = ct_json_parse(values);
    char path[512];
    snprintf(path, sizeof path, "effekseer/effects/%s", ct_json_get(expected, "file")->text);
    ct_reading reading = open_file(corpus_path(path), values->arena, values->error);
    assert_true(ct_efk_recognize(&reading));
    const ct_efk_effect *effect = ct_efk_read_effect(&reading);
    if (!effect) return;
    const ct_json *nodes = ct_json_get(expected, "nodes");
    check_number(expected, "version", effect->version);
    assert_int_equal(effect->node_count, nodes->count);
    for (int i = 0; i < nodes->count; i++) check_node(effect->nodes[i], &nodes->items[i]);
}

static void check_model(ct_reading *reading) {
    const ct_efk_model *model = ct_efk_read_model(reading);
    if (!model) return;
    ct_reading shorter = *reading;
    shorter.error = NULL;
    shorter.size -= model->version == 1 || model->version == 3 ? 5 : 1;
    assert_null(ct_efk_read_model(&shorter));
}

TEST(real_effects_have_the_trees_that_effekseer_finds) {
    assert_true(check_all("expected", ".json", check_effect) >= 173);
}

TEST(real_models_are_read_to_their_last_byte) {
    assert_true(check_all("effects", ".efkmodel", check_model) >= 14);
}

RUN_TESTS(cmocka_unit_test(real_effects_have_the_trees_that_effekseer_finds),
          cmocka_unit_test(real_models_are_read_to_their_last_byte))
