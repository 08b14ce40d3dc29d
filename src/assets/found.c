/* The files on disk that the assets have come upon. */
#include "assets/assets.h"
#include "assets/stores.h"

int ct_assets_list_found(ct_assets *assets, int skipped,
                         void (*visit)(void *user, const char *path), void *user) {
    ct_assets_enter(assets);
    ct_assets_find_mentions(assets);
    for (int i = 0; i < assets->stores.count; i++) {
        const ct_store *store = ((ct_store **)assets->stores.items)[i];
        if (store->reader.find) continue;
        int parts = store->pck ? ct_pck_get_info(store->pck).part_count : 1;
        for (int part = 0; part < parts; part++) {
            char path[CT_PATH_SIZE];
            if (ct_pck_part_name(store->mount.real, part, path, sizeof path)) visit(user, path);
        }
    }
    int count = assets->sources.count;
    for (int i = skipped > 0 ? skipped : 0; i < count; i++) {
        const ct_source *source = ct_source_at(assets, i);
        if (!source->store) visit(user, source->real);
    }
    ct_assets_leave(assets);
    return count;
}
