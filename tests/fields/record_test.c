#include "fields/rig_records.h"
#include "import/angelica/fields/tables.h"
#include "import/angelica/skill/tables.h"
#include "support/check.h"

typedef struct survey {
    const char *names[128];
    int name_count;
    bool covered[sizeof(ct_record_room)];
} survey;

static void check_record(const ct_record *record);

static void survey_rows(survey *seen, const ct_record *record, uint32_t variant, int base) {
    for (int i = 0; i < record->field_count; i++) {
        const ct_field *field = &record->fields[i];
        if (!ct_field_applies(field, variant) || field->type == CT_FIELD_CONSTANT) continue;
        if (field->type == CT_FIELD_GROUP && !field->name) {
            survey_rows(seen, field->record, variant, base + field->offset);
            continue;
        }
        if (field->name) {
            for (int j = 0; j < seen->name_count; j++) {
                assert_string_not_equal(seen->names[j], field->name);
            }
            assert_true(field->doc && seen->name_count < CT_COUNT_OF(seen->names));
            seen->names[seen->name_count++] = field->name;
        }
        if (field->alias || field->salt_at) continue;
        for (size_t j = 0; j < ct_field_size(field) * field->width; j++) {
            assert_false(seen->covered[base + field->offset + j]);
            seen->covered[base + field->offset + j] = true;
        }
        if (field->record) check_record(field->record);
    }
}

static void check_record(const ct_record *record) {
    const ct_field *first = record->fields;
    assert_true(record->size <= sizeof(ct_record_room));
    for (int i = 0; first->selects ? first->choices[i].name != NULL : i < 1; i++) {
        assert_true(i < 32);
        survey_rows(&(survey){0}, record, 1u << i, 0);
    }
}

TEST(no_two_rows_of_a_variant_share_a_name_or_a_byte) {
    check_record(&ct_gfx_effect_record);
    check_record(&ct_skill_record);
    check_record(&ct_sgc_record);
    check_record(&ct_rig_record);
}

TEST(the_defaults_make_a_bare_element_visible) {
    ct_gfx_effect effect = ct_gfx_effect_default();
    assert_true(effect.scale == 1 && effect.speed == 1 && effect.alpha == 1 && !effect.cull);
    assert_true(!effect.quirks.unsorted && effect.shake.controller.type == CT_GFX_CONTROLLER_NOISE);

    ct_gfx_element element = ct_gfx_element_default(CT_GFX_BOX_EMITTER);
    assert_true(element.blend.source == 5 && element.blend.destination == 2);
    assert_true(element.repeats == 1 && element.min_quality == 0 && element.key_point_count == 0);
    assert_true(element.emitter.life_ms == 1000 && element.emitter.quota == CT_ENDLESS);
    assert_true(element.emitter.half_width == 0.1f && element.emitter.stop_on_fade);
    assert_vec3(element.emitter.gravity_direction, 0, -1, 0, 0);
    assert_true(ct_gfx_element_default(CT_GFX_SPRITE).decal.half_height == 0.5f);
    assert_true(ct_gfx_element_default(CT_GFX_SOUND).sound.def.max_distance == 60);

    ct_gfx_key_point key = ct_gfx_key_point_default();
    assert_true(key.span_ms == CT_ENDLESS && key.scale == 1 && key.rotation.w == 1);
    assert_argb(key.color, 0xFFFFFFFF);
    assert_true(ct_gfx_controller_default(CT_GFX_CONTROLLER_ROLL).end_ms == CT_ENDLESS);
}

TEST(a_default_skill_is_ready_for_any_motion) {
    ct_skill_def skill = ct_skill_default();
    assert_true(skill.motion.type == CT_MOTION_LINEAR && skill.motion.parabolic.gravity == 9.8f);
    assert_true(skill.motion.meteoric.speed == 8 && skill.damage_delay_ms == CT_BY_DISTANCE);
}

typedef struct adopted {
    ct_definition definition;
    ct_gfx_effect def;
} adopted;

static adopted *adopt(const ct_gfx_element *element, ct_error *error) {
    ct_gfx_effect def = ct_gfx_effect_default();
    def.elements = element;
    def.element_count = 1;
    adopted *copy = ct_definition_create(CT_DEFINES_OTHER, sizeof *copy, NULL);
    ct_record_adopt(&ct_gfx_effect_record, &def, &copy->def, &copy->definition, error);
    return copy;
}

TEST(a_copy_points_at_nothing_of_the_callers) {
    char name[] = "first";
    ct_gfx_controller affector = ct_gfx_controller_default(CT_GFX_CONTROLLER_ROLL);
    affector.points = &(ct_vec3){0};
    affector.point_count = 1;
    ct_gfx_element element = ct_gfx_element_default(CT_GFX_POINT_EMITTER);
    element.name = element.emitter.mesh.path = name;
    element.texture = NULL;
    element.emitter.affectors = &affector;
    element.emitter.affector_count = 1;
    adopted *first = adopt(&element, NULL), *same = adopt(&element, NULL);
    name[0] = 'w';
    affector.speed = 1;
    adopted *changed = adopt(&element, NULL);

    const ct_gfx_element *copy = first->def.elements;
    assert_string_equal(copy->name, "first");
    assert_string_equal(copy->texture, "");
    assert_string_equal(copy->emitter.mesh.path, "");
    assert_true(copy->emitter.affectors->speed == 0 && !copy->emitter.affectors->points);
    assert_true(first->definition.hash == same->definition.hash);
    assert_true(first->definition.hash != changed->definition.hash);
    ct_definition_release(first);
    ct_definition_release(same);
    ct_definition_release(changed);
}

static void assert_refused(const ct_gfx_element *element, ct_result code, const char *message) {
    ct_error error = {0};
    ct_definition_release(adopt(element, &error));
    assert_string_equal(error.message, message);
    assert_int_equal(error.code, code);
}

TEST(a_bad_field_is_refused_by_its_path) {
    ct_gfx_key_point keys[2] = {ct_gfx_key_point_default(), ct_gfx_key_point_default()};
    ct_gfx_element element = ct_gfx_element_default(CT_GFX_DECAL);
    element.key_point_count = 2;
    assert_refused(&element, CT_ERROR_INVALID, "elements[0].key_points has a count but is NULL");
    element.key_points = keys;
    keys[1].position.y = NAN;
    assert_refused(&element, CT_ERROR_INVALID,
                   "elements[0].key_points[1].position is not a finite number");
    element.key_point_count = 257;
    assert_refused(&element, CT_ERROR_LIMIT,
                   "elements[0].key_points has 257 items; the limit is 256");
    element.blend.source = 0;
    assert_refused(&element, CT_ERROR_INVALID,
                   "elements[0].blend.source is 0, which is not a known value");
    element.type = 7;
    assert_refused(&element, CT_ERROR_INVALID, "elements[0].type is 7, which is not a known value");
}

RUN_TESTS(cmocka_unit_test(no_two_rows_of_a_variant_share_a_name_or_a_byte),
          cmocka_unit_test(the_defaults_make_a_bare_element_visible),
          cmocka_unit_test(a_default_skill_is_ready_for_any_motion),
          cmocka_unit_test(a_copy_points_at_nothing_of_the_callers),
          cmocka_unit_test(a_bad_field_is_refused_by_its_path))
