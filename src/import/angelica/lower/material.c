/* An element's texture, sheet, blend and layer. */
#include "import/angelica/lower/lowering.h"

#include "base/memory.h"
#include "import/angelica/fields/tables.h"

enum { FIRST_VERSION_WITHOUT_DEPTH_TEST = 76, UNKNOWN_LAYER = -5 };

static int layer_of(int stored) {
    static const int LAYERS[] = {0, -1, 1, -2, 2, -3, 3, -4, 4};
    return stored >= 0 && stored < CT_COUNT_OF(LAYERS) ? LAYERS[stored] : UNKNOWN_LAYER;
}

static int at_least_one(int count) {
    return count > 1 ? count : 1;
}

static void lower_sheet(const ct_lowering *lowering, const ct_gfx_element *element,
                        ct_material_def *material) {
    const int columns = at_least_one(element->sheet_columns);
    const int rows = at_least_one(element->sheet_rows);
    const bool restarts = element->reset_each_pass && element->repeats != 1;
    if (element->tiled) {
        material->flipbook.restarts = restarts && !lowering->from_game;
        material->tiles_u = (float)columns, material->tiles_v = (float)rows;
        material->scroll_u = element->scroll_u, material->scroll_v = element->scroll_v;
    } else if (columns > 1 || rows > 1) {
        material->flipbook = (ct_flipbook_def){.columns = columns,
                                               .rows = rows,
                                               .frame_ms = (float)element->sheet_interval_ms,
                                               .stop_ms = (float)element->sheet_stop_ms,
                                               .never_skips = lowering->from_game,
                                               .restarts = restarts,
                                               .lags = restarts && lowering->from_game};
    }
}

/* The game's strength goes by the type of element, and the other way. */
static ct_distortion_def distortion_of(const ct_gfx_element *element) {
    const ct_gfx_grid *grid = &element->grid;
    ct_distortion_def def = ct_element_default().material.distortion;
    const bool is_sprite = ct_gfx_element_is(element, SPRITE | GRID_SPRITE) ||
                           (ct_gfx_element_is(element, EMITTERS) && !element->emitter.in_space);
    def.unit = is_sprite ? CT_DISTORT_BY_SIZE : CT_DISTORT_BY_PICTURE;
    def.strength = ct_gfx_element_is(element, DECAL | BILLBOARD | GRID_DECAL) ? -0.5f : -1;
    if (element->type == CT_GFX_GRID_SPRITE) {
        def.width = ct_lower_product(2 * ((double)grid->columns - 1), grid->editor_spacing);
        def.height = ct_lower_product(2 * ((double)grid->rows - 1), grid->editor_spacing);
    }
    return def;
}

ct_material_def ct_lower_material(const ct_lowering *lowering, const ct_gfx_element *element) {
    const int version = lowering->gfx->angelica_version;
    ct_material_def material = ct_element_default().material;
    if (ct_gfx_element_is(element, UNDRAWN)) return material;
    material.texture = element->texture;
    material.blend = element->blend;
    material.tiled = element->tiled;
    if (element->type != CT_GFX_LIGHTNING_TRAIL) lower_sheet(lowering, element, &material);
    if (!ct_gfx_element_is(element, RING | PARABOLOID | LIGHTNING_TRAIL)) {
        material.flip_u = element->flip_u, material.flip_v = element->flip_v;
        material.swap_uv = element->swap_uv;
    }
    material.depth_test =
        element->depth_test || (version > 0 && version < FIRST_VERSION_WITHOUT_DEPTH_TEST);
    material.soft_edge = element->soft_edge;
    material.distort = element->distort;
    if (element->distort && lowering->from_game && ct_gfx_element_is(element, CAN_DISTORT)) {
        material.distortion = distortion_of(element);
        material.depth_test = true;
    }
    material.layer = layer_of(element->layer);
    return material;
}
