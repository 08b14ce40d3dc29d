/* The tables of skill ids, and that of content hashes. */
#include "harness/checks.h"
#include "harness/game.h"
#include "targets/targets.h"

static bool try_table(fuzz_bytes input, const char *name) {
    ct_assets *assets = fuzz_game_open(name, input);
    ct_error error = {0};
    bool loaded = ct_assets_inspect(assets, name, &error) != NULL;
    if (!loaded) fuzz_require_explained(&error);
    for (int section = 0; section < 3; section++) {
        if (!ct_assets_skill_by_id(assets, 1, section, &error)) fuzz_require_explained(&error);
        fuzz_touch_text(ct_assets_action_suffix(assets, 1, section));
    }
    ct_assets_destroy(assets);
    return loaded;
}

bool fuzz_tables(fuzz_bytes input) {
    bool as_json = try_table(input, "configs/skills.json");
    bool as_hashes = try_table(input, CT_CONTENT_HASHES_PATH);
    bool as_list = try_table(input, "configs/skillsgc.txt");
    return try_table(input, "configs/multi_section_skill.txt") || as_json || as_hashes || as_list;
}
