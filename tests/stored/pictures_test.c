/* Effects look as they did in release 0.1.0, whatever random numbers they now draw.
 *
 * version_1/starter holds that release's starter effects and samples, and pictures.txt what it drew
 * for them: this program wrote it with CANTRIP_WRITE_SAMPLES=1, linked to that release's libraries.
 * CANTRIP_FIRST_SEED tries other seeds. */
#include "stored/picture.h"
#include "support/check.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define STARTER CANTRIP_SOURCE_DIR "/tests/stored/version_1/starter"
#define PICTURES STARTER "/pictures.txt"
#define OWNER CANTRIP_SOURCE_DIR "/tests/stored/version_1/models/kept.rig.json"

enum { STORED_SEEDS = 1000, SEEDS = 128, MOST_PRINTED = 6, NAME_SIZE = 1024 };
/* So many, because some 50,000 numbers are compared, and not all are normally distributed. */
#define STANDARD_ERRORS 6
/* Of a length, a count or a pitch, for rounding and the order of integration. */
#define RELATIVE_SLACK 0.01

static const struct {
    const char *name;
    double slack;
} MEASURE_INFO[MEASURES] = {
    {"count", 0.1},       {"x", 0.002},         {"y", 0.002},         {"z", 0.002},
    {"extent x", 0.0005}, {"extent y", 0.0005}, {"extent z", 0.0005}, {"size", 0.0005},
    {"diagonal", 0.0005}, {"red", 2},           {"green", 2},         {"blue", 2},
    {"alpha", 2},         {"u", 0.01},          {"v", 0.01},          {"time", 17},
};

/* Release 0.1.0 did not scale the travel of particles that are left in the world. These nest such
 * particles at another scale, so where they are is not held; their number, size and colour are. */
static const struct {
    const char *effect, *texture;
} SCALED_TRAVEL[] = {{"meteor_hit.", ":spark.png:"}, {"container.", ":spark.png:"}};

static picture released, present;

static bool is_held(const char *name, const char *key, int m) {
    /* In the distortion pass, red, green and blue were unused, and now hold the strength. */
    if (m >= MEASURE_RED && m <= MEASURE_BLUE && strstr(key, ":ripple.png:5,2:2")) return false;
    /* Growing lightning whose last point repeats the one before now ends in a point, as in the
     * game, which shortens the sides of its last two triangles. */
    if (m == MEASURE_DIAGONAL && strstr(name, "heal_fly.") && strstr(key, ":beam.png:"))
        return false;
    for (size_t i = 0; i < sizeof SCALED_TRAVEL / sizeof *SCALED_TRAVEL; i++) {
        if (strstr(name, SCALED_TRAVEL[i].effect) && strstr(key, SCALED_TRAVEL[i].texture))
            return m < MEASURE_X || m > MEASURE_EXTENT_Z;
    }
    return true;
}

static double tolerance_of(const picture_row *then, const picture_row *now, int m) {
    bool count = m == MEASURE_COUNT;
    double samples =
        1.0 / (count ? released.seeds : then->seeds) + 1.0 / (count ? present.seeds : now->seeds);
    /* A rare large value widens both a sample's mean and its deviation. */
    double deviation = fmax(then->deviation[m], fmin(now->deviation[m], 3 * then->deviation[m]));
    double scale = m >= MEASURE_X && m <= MEASURE_Z ? then->mean[m - MEASURE_X + MEASURE_EXTENT_X]
                   : m <= MEASURE_DIAGONAL          ? then->mean[m]
                                                    : 0;
    return STANDARD_ERRORS * deviation * sqrt(samples) + RELATIVE_SLACK * scale +
           MEASURE_INFO[m].slack;
}

static int compare_row(const char *name, const char *key, int faults, int most_printed) {
    static const picture_row absent;
    const picture_row *then = picture_find(&released, key), *now = picture_find(&present, key);
    then = then ? then : &absent;
    now = now ? now : &absent;
    bool common = 2 * then->seeds > released.seeds && 2 * now->seeds > present.seeds;
    for (int m = 0; m < (common ? MEASURES : MEASURE_COUNT + 1); m++) {
        double tolerance = tolerance_of(then, now, m);
        if (fabs(now->mean[m] - then->mean[m]) <= tolerance || !is_held(name, key, m)) continue;
        if (faults++ >= most_printed) continue;
        print_message("%s %s: %s is %.4g, and was %.4g within %.2g\n", name, key,
                      MEASURE_INFO[m].name, now->mean[m], then->mean[m], tolerance);
    }
    return faults;
}

static void take(ct_assets *assets, const char *path, int first_seed, int seeds) {
    ct_error error = {0};
    const ct_rig *owner = ct_assets_rig(assets, OWNER, &error);
    const ct_effect *effect = ct_assets_effect(assets, path, &error);
    assert_string_equal(error.message, "");
    picture_take(&present, effect, owner, first_seed, seeds);
}

/* How many numbers differ between `released` and the effect at `path`. */
static int count_faults(ct_assets *assets, const char *path, const char *name, int seeds,
                        int most_printed) {
    const char *chosen = getenv("CANTRIP_FIRST_SEED");
    take(assets, path, chosen ? (int)strtol(chosen, NULL, 10) : STORED_SEEDS + 1, seeds);
    int faults = 0;
    for (int i = 0; i < released.row_count; i++)
        faults = compare_row(name, released.rows[i].key, faults, most_printed);
    for (int i = 0; i < present.row_count; i++) {
        if (!picture_find(&released, present.rows[i].key))
            faults = compare_row(name, present.rows[i].key, faults, most_printed);
    }
    return faults;
}

static ct_assets *open_library(bool stored) {
    ct_assets *assets = ct_assets_create(NULL, NULL);
    const char *folder = stored ? STARTER : CANTRIP_SOURCE_DIR "/assets";
    assert_int_equal(ct_assets_mount(assets, folder, NULL), CT_OK);
    ct_error error = {0};
    ct_assets_rig(assets, "gfx/models/starter/arrow.glb", &error);
    if (error.code == CT_ERROR_UNSUPPORTED) skip(); /* the mesh emitters need Assimp */
    return assets;
}

/* The samples are now named for their features in format 2. */
static const char *const RENAMED[][2] = {
    {"billboard", "renderer_cross"},
    {"bolt", "renderer_bolt"},
    {"box_emitter", "shape_box"},
    {"character_model", "renderer_character"},
    {"container", "renderer_effect"},
    {"curve_emitter", "shape_path"},
    {"cylinder_emitter", "shape_cylinder"},
    {"decal", "renderer_decal"},
    {"ellipsoid_emitter", "shape_sphere"},
    {"extended_lightning", "lightning_growing"},
    {"extended_trail", "trail_stretched"},
    {"grid_decal", "renderer_grid"},
    {"grid_sprite", "grid_on_screen"},
    {"light", "renderer_light"},
    {"lightning", "renderer_lightning"},
    {"lightning_trail", "renderer_zigzag"},
    {"mesh_emitter", "shape_mesh"},
    {"model", "renderer_model"},
    {"model_proxy", "renderer_owner"},
    {"paraboloid", "renderer_bowl"},
    {"physics", "renderer_host"},
    {"point_emitter", "shape_cone"},
    {"ribbon", "trail_droop"},
    {"ring", "renderer_ring"},
    {"screen", "screen_space"},
    {"shake", "renderer_shake"},
    {"skeleton_emitter", "shape_skeleton"},
    {"sound", "renderer_sound"},
    {"sprite", "renderer_sprite"},
    {"trail", "renderer_trail"},
    {"trail_dummy", "trail_per_particle"},
    {"trail_key_points", "trail_keyframes"},
};

static void use_present_name(char path[NAME_SIZE]) {
    char *file = strrchr(path, '/') + 1;
    for (size_t i = 0; i < sizeof RENAMED / sizeof *RENAMED; i++) {
        size_t length = strlen(RENAMED[i][0]);
        if (strncmp(file, RENAMED[i][0], length) != 0 || file[length] != '.') continue;
        snprintf(file, (size_t)(path + NAME_SIZE - file), "%s.effect.json", RENAMED[i][1]);
        return;
    }
}

static void assert_all_look_as_released(bool stored) {
    ct_assets *assets = open_library(stored);
    FILE *file = fopen(PICTURES, "r");
    assert_non_null(file);
    int effects = 0, changed = 0;
    for (char name[PICTURE_KEY_SIZE]; picture_read(&released, name, file); effects++) {
        const char *folder = stored                     ? STARTER
                             : strstr(name, "samples/") ? CANTRIP_SOURCE_DIR "/tests"
                                                        : CANTRIP_SOURCE_DIR "/assets";
        char path[NAME_SIZE];
        snprintf(path, sizeof path, "%s/%s", folder, name);
        if (!stored) use_present_name(path);
        changed += count_faults(assets, path, name, SEEDS, MOST_PRINTED) > 0;
    }
    fclose(file);
    ct_assets_destroy(assets);
    assert_int_equal(effects, 67);
    assert_int_equal(changed, 0);
}

typedef struct recorder {
    ct_assets *assets;
    FILE *file;
} recorder;

static void write_picture(void *user, const char *path) {
    const recorder *r = user;
    if (!strstr(path, ".effect.json")) return;
    take(r->assets, path, 1, STORED_SEEDS);
    picture_write(&present, path + strlen(STARTER "/"), r->file);
}

static void write_pictures(void) {
    recorder r = {open_library(true), fopen(PICTURES, "w")};
    assert_non_null(r.file);
    assert_int_equal(ct_assets_list(r.assets, STARTER, write_picture, &r, NULL), CT_OK);
    fclose(r.file);
    ct_assets_destroy(r.assets);
}

TEST(effects_of_format_1_look_as_they_did) {
    if (getenv("CANTRIP_WRITE_SAMPLES")) write_pictures();
    assert_all_look_as_released(true);
}

TEST(the_starter_effects_and_samples_look_as_they_did) {
    assert_all_look_as_released(false);
}

static int count_faults_after_edit(const char *effect, const char *from, const char *to) {
    char wanted[PICTURE_KEY_SIZE], name[PICTURE_KEY_SIZE];
    snprintf(wanted, sizeof wanted, "gfx/starter/%s.effect.json", effect);
    FILE *file = fopen(PICTURES, "r");
    assert_non_null(file);
    do {
        assert_true(picture_read(&released, name, file));
    } while (strcmp(name, wanted) != 0);
    fclose(file);

    ct_assets *assets = open_library(true);
    ct_file original;
    assert_int_equal(ct_assets_open_file(assets, name, &original, NULL), CT_OK);
    const char *text = original.bytes, *found = strstr(text, from);
    assert_non_null(found);
    static char edited[1 << 14];
    snprintf(edited, sizeof edited, "%.*s%s%s", (int)(found - text), text, to,
             found + strlen(from));
    ct_assets_close_file(assets, &original);
    assert_int_equal(ct_assets_substitute(assets, name, edited, strlen(edited), NULL), CT_OK);
    /* A few particles that fly every way take more seeds to tell apart. */
    int seeds = strcmp(effect, "embers") == 0 ? STORED_SEEDS : SEEDS;
    int faults = count_faults(assets, name, name, seeds, 0);
    ct_assets_destroy(assets);
    return faults;
}

TEST(a_change_of_a_tenth_in_one_element_is_noticed) {
    static const char *const edits[][3] = {
        {"embers", "\"speed\": 4,", "\"speed\": 4.4,"},
        {"embers", "\"half_width\": 0.04", "\"half_width\": 0.044"},
        {"embers", "\"life_ms\": 1700", "\"life_ms\": 1530"},
        {"embers", "#ffb040", "#ff9e40"},
        {"fireball_hit", "\"speed\": 15", "\"speed\": 13.5"},
        {"fireball_hit", "\"speed\": 9.5", "\"speed\": 10.45"},
        {"fireball_hit", "\"rate\": 30", "\"rate\": 33"},
        {"fireball_hit", "\"burst\": 16", "\"burst\": 18"},
        {"fireball_hit", "\"half_width\": 0.85", "\"half_width\": 0.935"},
        {"fireball_hit", "\"radius\": 2.35", "\"radius\": 2.585"},
        {"fireball_hit", "\"range\": 10", "\"range\": 11"},
        {"fireball_hit", "#805040b0", "#8050409e"},
        {"fireball_hit", "\"duration_ms\": 2020", "\"duration_ms\": 2222"},
    };
    int missed = 0;
    for (size_t i = 0; i < sizeof edits / sizeof *edits; i++) {
        if (count_faults_after_edit(edits[i][0], edits[i][1], edits[i][2]) > 0) continue;
        print_message("%s: %s passes for %s\n", edits[i][0], edits[i][2], edits[i][1]);
        missed++;
    }
    assert_int_equal(missed, 0);
    assert_int_equal(count_faults_after_edit("fireball_hit", "\"sparks\"", "\"renamed\""), 0);
    assert_int_equal(count_faults_after_edit("embers", "\"speed\": 4,", "\"speed\": 4.0,"), 0);
}

RUN_TESTS(cmocka_unit_test(effects_of_format_1_look_as_they_did),
          cmocka_unit_test(the_starter_effects_and_samples_look_as_they_did),
          cmocka_unit_test(a_change_of_a_tenth_in_one_element_is_noticed))
