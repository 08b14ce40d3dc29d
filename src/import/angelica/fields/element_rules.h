/* What the rules of an effect's tables ask of the element that a field lies in. */
#ifndef CT_IMPORT_ANGELICA_ELEMENT_RULES_H
#define CT_IMPORT_ANGELICA_ELEMENT_RULES_H

#include "fields/rule.h"
#include "import/angelica/fields/effect_meaning.h"
#include "import/angelica/fields/tables.h"

const ct_gfx_effect *ct_gfx_effect_at(const ct_site *at);
/* NULL outside an element. */
const ct_gfx_element *ct_gfx_element_at(const ct_site *at);

/* For conditions. ASK puts one of the questions of effect_meaning.h. */
#define EFFECT ct_gfx_effect_at(at)
#define ELEMENT ct_gfx_element_at(at)
#define ASK(question) question(EFFECT, ELEMENT)
#define TYPE_IS(types) ct_gfx_element_is(ELEMENT, types)
#define NOT_ON(name, types) UNUSED(name, TYPE_IS(types), "on this type of element")
#define ONLY_ON(name, types) UNUSED(name, !TYPE_IS(types), "on this type of element")

enum { FEWEST_CURVE_POINTS = 3 };

/* The parts of a key point's pose. */
enum { POSITION = 1, ROTATION = 2, ROLL = 4, SCALE = 8, COLOR = 16, WHOLE_POSE = 31 };

/* The parts that a controller changes. */
unsigned ct_gfx_controller_pose_changed(const ct_gfx_controller *controller);
/* The parts that these controllers set afresh from the start, whatever they were before. */
unsigned ct_gfx_controllers_pose_replaced(const ct_gfx_controller *controllers, int count);
/* The parts of its key points that show, on the element or on those that follow it. */
unsigned ct_gfx_element_pose_used(const ct_gfx_effect *effect, const ct_gfx_element *element);
bool ct_gfx_element_is_followed(const ct_gfx_effect *effect, const ct_gfx_element *element);
bool ct_gfx_element_is_projected(const ct_gfx_element *element);
/* Then both ends of its lightning, or of its trail's edge, are in the world. */
bool ct_gfx_element_has_fed_ends(const ct_gfx_element *element);
/* Whether it is an emitter whose particles depend on its owner's bones, and not on its place. */
bool ct_gfx_element_is_on_bones(const ct_gfx_element *element);
bool ct_gfx_element_is_endless(const ct_gfx_element *element);
/* Whether its texture is a sheet of several cells. */
bool ct_gfx_element_has_cells(const ct_gfx_effect *effect, const ct_gfx_element *element);
/* The controller that gives a lightning or a curve emitter its shape, or NULL. */
const ct_gfx_controller *ct_gfx_element_curve(const ct_gfx_element *element);

extern const ct_rule ct_on_dummy, ct_with_dummy, ct_when_projected, ct_on_screen, ct_single_pass,
    ct_without_cells, ct_unscaled;

#endif
