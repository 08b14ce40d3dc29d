/* What the rules of an effect's tables ask of the element that a field lies in. */
#ifndef CT_FIELDS_ELEMENT_RULES_H
#define CT_FIELDS_ELEMENT_RULES_H

#include "fields/effect_meaning.h"
#include "fields/rule.h"
#include "fields/tables.h"

const ct_effect_def *ct_effect_at(const ct_site *at);
/* NULL outside an element. */
const ct_element_def *ct_element_at(const ct_site *at);

/* For conditions. ASK puts one of the questions of effect_meaning.h. */
#define EFFECT ct_effect_at(at)
#define ELEMENT ct_element_at(at)
#define ASK(question) question(EFFECT, ELEMENT)
#define TYPE_IS(types) ct_element_is(ELEMENT, types)
#define NOT_ON(name, types) UNUSED(name, TYPE_IS(types), "on this type of element")
#define ONLY_ON(name, types) UNUSED(name, !TYPE_IS(types), "on this type of element")

enum { FEWEST_CURVE_POINTS = 3 };

/* The parts of a key point's pose. */
enum { POSITION = 1, ROTATION = 2, ROLL = 4, SCALE = 8, COLOR = 16, WHOLE_POSE = 31 };

/* The parts that a controller changes. */
unsigned ct_controller_pose_changed(const ct_controller_def *controller);
/* The parts that these controllers set afresh from the start, whatever they were before. */
unsigned ct_controllers_pose_replaced(const ct_controller_def *controllers, int count);
/* The parts of its key points that show, on the element or on those that follow it. */
unsigned ct_element_pose_used(const ct_effect_def *effect, const ct_element_def *element);
bool ct_element_is_followed(const ct_effect_def *effect, const ct_element_def *element);
bool ct_element_is_projected(const ct_element_def *element);
/* Then both ends of its lightning, or of its trail's edge, are in the world. */
bool ct_element_has_fed_ends(const ct_element_def *element);
/* Whether it is an emitter whose particles depend on its owner's bones, and not on its place. */
bool ct_element_is_on_bones(const ct_element_def *element);
bool ct_element_is_endless(const ct_element_def *element);
/* Whether its texture is a sheet of several cells. */
bool ct_element_has_cells(const ct_effect_def *effect, const ct_element_def *element);
/* The controller that gives a lightning or a curve emitter its shape, or NULL. */
const ct_controller_def *ct_element_curve(const ct_element_def *element);

extern const ct_rule ct_on_dummy, ct_with_dummy, ct_when_projected, ct_on_screen, ct_single_pass,
    ct_without_cells, ct_unscaled;

#endif
