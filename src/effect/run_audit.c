/* Runs from stored bytes. */
#include "base/audit.h"
#include "effect/run.h"
#include "effect/sheet.h"

static bool audit_timeline(const ct_timeline *timeline, const ct_element_def *def) {
    return ct_is_between(timeline->key, CT_NO_KEY, fmax(def->key_point_count - 1, 0)) &&
           ct_is_between(timeline->cell, 0, ct_sheet_cells(def) - 1) &&
           isfinite(timeline->clock_ms) && ct_is_between(timeline->age_ms, 0, 1e18);
}

bool ct_element_audit(const ct_element *element, const ct_timeline *timeline, void *state) {
    ct_live live = {.element = element, .def = element->def, .state = state};
    return audit_timeline(timeline, element->def) &&
           (!state || !element->kind->audit || element->kind->audit(&live));
}

bool ct_run_audit(const ct_effect *effect, ct_run *run) {
    if (!ct_are_flags(&run->begun, &run->far)) return false;
    if (!run->begun) {
        return !run->ticked && ct_bytes_are_at_most(run + 1, effect->run_size - sizeof *run, 0);
    }
    for (int i = 0; i < effect->def.element_count; i++) {
        const ct_element *element = &effect->elements[i];
        void *state = element->def->is_dummy ? NULL : ct_run_part(run, element->state_offset);
        if (!ct_element_audit(element, ct_run_timeline(run, element), state)) return false;
    }
    return true;
}
