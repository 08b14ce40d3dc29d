/* Prints the quads, vertices and snapshot of the duel in fixtures.ts, a second in.
 * Usage: native_duel ASSETS SKILL */
#include <cantrip/cantrip.h>
#include <stdio.h>

int main(int argc, char **argv) {
    ct_assets *assets = ct_assets_create(NULL, NULL);
    if (argc != 3 || ct_assets_mount(assets, argv[1], NULL) != CT_OK) return 1;
    ct_world *world = ct_world_create(&(ct_world_def){.seed = 7}, NULL);
    ct_actor_def standing = {.rig = ct_assets_rig(assets, "character", NULL)};
    ct_cast_def cast = {.skill = ct_assets_skill(assets, argv[2], NULL)};
    cast.caster = ct_actor_create(world, &standing);
    standing.position.z = 8;
    cast.target = ct_actor_create(world, &standing);
    ct_cast(world, &cast);
    for (int i = 0; i < 60; i++) ct_world_step(world, 1000.0 / 60);

    ct_snapshot *snapshot = ct_snapshot_create(world);
    if (ct_world_save(world, snapshot, NULL) != CT_OK) return 1;
    size_t size = 0;
    const void *bytes = ct_snapshot_bytes(snapshot, &size);
    const ct_draw_list *list = ct_world_draw_list(world);
    fwrite(list->quads, sizeof *list->quads, (size_t)list->quad_count, stdout);
    fwrite(list->vertices, sizeof *list->vertices, (size_t)list->vertex_count, stdout);
    return fwrite(bytes, 1, size, stdout) != size;
}
