/* Warnings and refusals that name an element. */
#include "effect/compile/compile.h"
#include "effect/fields.h"
#include "fields/twin.h"

#include <string.h>

enum { MOST_WARNINGS = 200 };

typedef struct ct_warning {
    const char *text;
    struct ct_warning *next;
    ct_culprit culprit;
} ct_warning;

static int number_among_siblings(const ct_element *element) {
    const ct_element_def *first =
        element->parent ? element->parent->def->children : element->effect->elements;
    return (int)(element->def - first) + 1;
}

/* The message after "element \"name\": ", or after the way to it from one that has a name. */
static void say_of(const ct_element *element, ct_error *said, const char *format,
                   va_list arguments) {
    ct_fail_at_v(said, CT_ERROR_INVALID, NULL, 0, format, arguments);
    for (; !*element->def->name && element->parent; element = element->parent)
        ct_fail(said, said->code, "child %d: %s", number_among_siblings(element), said->cause);
    if (*element->def->name) {
        ct_fail(said, said->code, "element \"%s\": %s", element->def->name, said->cause);
    } else {
        ct_fail(said, said->code, "element %d: %s", number_among_siblings(element), said->cause);
    }
}

static bool add_warning(const ct_effect *effect, const char *text, ct_culprit culprit) {
    ct_effect *made = (ct_effect *)effect;
    ct_warning **end = &made->warnings;
    for (int count = 0; *end; end = &(*end)->next) {
        if (++count == MOST_WARNINGS) return true;
    }
    ct_warning warning = {ct_arena_text(&made->definition.arena, text, strlen(text)), NULL,
                          culprit};
    *end =
        warning.text ? ct_arena_copy(&made->definition.arena, &warning, 1, sizeof warning) : NULL;
    return *end != NULL;
}

bool ct_effect_add_warning(const ct_effect *effect, const char *text) {
    return add_warning(effect, text, (ct_culprit){0});
}

bool ct_element_warn(const ct_element *element, ct_compilation *compilation, const char *format,
                     ...) {
    ct_error said;
    va_list arguments;
    va_start(arguments, format);
    say_of(element, &said, format, arguments);
    va_end(arguments);
    return add_warning(compilation->effect, said.cause,
                       (ct_culprit){element->def, compilation->culprit.part});
}

bool ct_element_refuse(const ct_element *element, ct_compilation *compilation, const char *format,
                       ...) {
    ct_error said;
    va_list arguments;
    va_start(arguments, format);
    say_of(element, &said, format, arguments);
    va_end(arguments);
    compilation->culprit.element = element->def;
    compilation->result = ct_fail(compilation->error, said.code, "%s", said.cause);
    return false;
}

static const ct_warning *warning_at(const ct_effect *effect, int index) {
    const ct_warning *warning = effect && index >= 0 ? effect->warnings : NULL;
    for (; warning && index > 0; index--) warning = warning->next;
    return warning;
}

const char *ct_effect_warning(const ct_effect *effect, int index) {
    const ct_warning *warning = warning_at(effect, index);
    return warning ? warning->text : NULL;
}

ct_culprit ct_culprit_in(const ct_effect *effect, ct_culprit culprit, const ct_effect_def *copy) {
    return (ct_culprit){ct_record_twin(&ct_effect_record, &effect->def, copy, culprit.element),
                        ct_record_twin(&ct_effect_record, &effect->def, copy, culprit.part)};
}

ct_culprit ct_effect_warning_culprit(const ct_effect *effect, int index,
                                     const ct_effect_def *written) {
    return ct_culprit_in(effect, warning_at(effect, index)->culprit, written);
}
