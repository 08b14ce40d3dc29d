#include <cantrip/cantrip.h>
#include <stdio.h>

int main(void) {
    ct_assets *assets = ct_assets_create(NULL, NULL);
    if (ct_assets_mount(assets, "assets", NULL) != CT_OK) return 1;
    const ct_rig *figure = ct_assets_rig(assets, "character", NULL);
    const ct_skill *fire = ct_assets_skill(assets, "fireball", NULL);

    ct_world *world = ct_world_create(NULL, NULL);
    ct_actor mage = ct_actor_create(world, &(ct_actor_def){.rig = figure});
    ct_actor foe = ct_actor_create(world, &(ct_actor_def){.rig = figure, .position = {0, 0, 8}});
    ct_attack spell = ct_cast(world, &(ct_cast_def){.skill = fire, .caster = mage, .target = foe});
    while (ct_attack_exists(world, spell)) {
        ct_world_step(world, 1000.0 / 60);
        printf("%d quads to draw\n", ct_world_draw_list(world)->quad_count);
    }
    ct_world_destroy(world);
    ct_assets_destroy(assets);
}
