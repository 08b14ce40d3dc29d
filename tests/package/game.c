/* Passes definitions, hooks and tasks between the libraries, and prints what came of it. However it
 * is linked, and on whatever system, it must print the same.
 *
 *     game STARTER_LIBRARY
 */
#include <cantrip/cantrip.h>
#include <cantrip/image.h>
#include <cantrip/points.h>
#include <cantrip/threads.h>
#include <stdio.h>
#include <stdlib.h>

static ct_error error;

static void require(bool condition) {
    if (condition) return;
    fprintf(stderr, "game: %s\n", error.message);
    exit(1);
}

static void count_hit(void *payload, void *hits) {
    (void)payload;
    ++*(int *)hits;
}

static void print_texture_size(ct_assets *assets) {
    ct_file file;
    ct_image image;
    require(ct_assets_open_file(assets, "gfx/textures/starter/glow.png", &file, &error) == CT_OK);
    require(ct_image_decode(file.bytes, file.size, file.name, &image, &error) == CT_OK);
    printf("texture %d x %d\n", image.width, image.height);
    ct_image_free(&image);
    ct_assets_close_file(assets, &file);
}

static void cast_fireball(ct_world *world, ct_assets *assets) {
    const ct_skill *fire = ct_assets_skill(assets, "fireball", &error);
    require(fire != NULL);
    ct_actor mage = ct_actor_create(world, &(ct_actor_def){.position = {0, 1, 0}});
    ct_actor foe = ct_actor_create(world, &(ct_actor_def){.position = {0, 1, 8}});
    ct_attack spell = ct_cast(world, &(ct_cast_def){.skill = fire, .caster = mage, .target = foe});
    int quads = 0;
    while (ct_attack_exists(world, spell)) {
        ct_world_step(world, 1000.0 / 60);
        quads += ct_world_draw_list(world)->quad_count;
    }
    printf("quads %d\nhash %llx\n", quads, (unsigned long long)ct_world_hash(world));
}

int main(int count, char **arguments) {
    if (count != 2) return 2;
    int hits = 0;
    ct_hooks *hooks = ct_hooks_create(&(ct_hooks_def){.guard = true}, &error);
    require(hooks && ct_runtime_define_points(hooks, &error) == CT_OK);
    ct_handler_def counter = {.type = CT_POINT_SHOT_HIT, .before = count_hit, .user = &hits};
    require(ct_subscribe(hooks, &counter, &error).id != 0);

    ct_assets *assets = ct_assets_create(&(ct_assets_def){.hooks = hooks}, &error);
    require(assets && ct_assets_mount(assets, arguments[1], &error) == CT_OK);
    ct_tasks tasks;
    require(ct_thread_pool_start(2, &tasks, &error) == CT_OK);
    ct_world *world = ct_world_create(&(ct_world_def){.tasks = tasks, .hooks = hooks}, &error);
    require(world != NULL);

    cast_fireball(world, assets);
    print_texture_size(assets);
    printf("hits %d\n", hits);

    ct_world_destroy(world);
    ct_thread_pool_stop(&tasks);
    ct_assets_destroy(assets);
    ct_hooks_destroy(hooks);
    return 0;
}
