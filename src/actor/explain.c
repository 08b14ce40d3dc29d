#include "actor/search.h"
#include "base/error.h"
#include "base/memory.h"

#include <stdio.h>
#include <string.h>

static void say(ct_anchor_report *report, const char *format, ...) CT_PRINTF(2, 3);

/* Goes through ct_fail, which never cuts a character in two. */
static void say(ct_anchor_report *report, const char *format, ...) {
    ct_error part = {0}, whole = {0};
    va_list arguments;
    va_start(arguments, format);
    ct_fail_at_v(&part, CT_OK, NULL, 0, format, arguments);
    va_end(arguments);
    ct_fail(&whole, CT_OK, "%s%s", report->text, part.cause);
    snprintf(report->text, sizeof report->text, "%s", whole.cause);
}

static bool is_listed(const ct_anchor_report *report, const char *name) {
    for (int i = 0; i < CT_COUNT_OF(report->nearest); i++) {
        if (report->nearest[i] && ct_names_equal(report->nearest[i], name)) return true;
    }
    return false;
}

static void list_nearest(ct_anchor_report *report, const ct_rig *rig, const char *wanted,
                         bool sockets) {
    int first = rig->def.hooks_only ? rig->def.joint_count : 0;
    int end = rig->def.hooks_only || !sockets ? ct_rig_first_socket(rig) : rig->place_count;
    for (int i = 0; i < CT_COUNT_OF(report->nearest); i++) {
        ct_suggestion suggestion = {.wanted = wanted};
        for (int place = first; place < end; place++) {
            const char *name = ct_rig_place_name(rig, place);
            if (!is_listed(report, name)) ct_suggestion_offer(&suggestion, name);
        }
        if (!suggestion.nearest) return;
        report->nearest[i] = suggestion.nearest;
        say(report, "%s\"%s\"",
            i == 0   ? "; nearest is "
            : i == 1 ? ", then "
                     : " and ",
            suggestion.nearest);
    }
}

static void explain_missing(ct_anchor_report *report, const ct_actors *actors, ct_found found,
                            const ct_anchor_def *def) {
    const ct_rig *rig = ct_body_rig(actors, found.holder);
    const char *title = ct_rig_title(rig);
    ct_anchor wider = {.hook = ct_name_of(def->hook), .search_children = true};
    bool is_character = found.holder->parent < 0;
    if (found.place == CT_BROKEN_PLACE) {
        report->status = CT_ANCHOR_BROKEN_SOCKET;
        say(report, "the first socket \"%s\" on %s has no joint to follow", def->hook, title);
    } else if (ct_rig_lookup_any(rig, wider.hook, is_character) != CT_NO_PLACE) {
        report->status = CT_ANCHOR_NOT_A_HOOK;
        say(report, "\"%s\" on %s is not a hook, and that rig is hooks_only", def->hook, title);
    } else if (ct_rig_lookup_any(rig, wider.hook, true) != CT_NO_PLACE) {
        report->status = CT_ANCHOR_SOCKET_ON_CHILD;
        say(report, "\"%s\" is a socket of the child model %s, and only a character's are read",
            def->hook, title);
    } else if ((found = ct_anchor_search(actors, found.holder, &wider)).place >= 0) {
        report->status = CT_ANCHOR_ON_CHILD;
        say(report,
            "\"%s\" is not on %s but on its child model %s: set in_child or search_children",
            def->hook, title, ct_rig_title(ct_body_rig(actors, found.holder)));
    } else {
        report->status = CT_ANCHOR_NO_HOOK;
        say(report, "no hook \"%s\" on %s", def->hook, title);
        list_nearest(report, rig, def->hook, is_character);
    }
}

static void explain_fallback(ct_anchor_report *report, const ct_actors *actors, ct_found found,
                             const ct_anchor_def *def) {
    if (!def->hook || !*def->hook) {
        report->status = CT_ANCHOR_UNNAMED;
        say(report, "no hook is named");
    } else if (!found.holder) {
        report->status = CT_ANCHOR_NO_CHILD;
        say(report, "no child model hangs on \"%s\"", def->hanger ? def->hanger : "");
    } else if (!found.holder->rig) {
        report->status = CT_ANCHOR_NO_RIG;
        say(report, "no hook \"%s\": the actor has no rig", def->hook);
    } else {
        explain_missing(report, actors, found, def);
    }
    say(report, "; it falls back to %s",
        def->fallback == CT_FALLBACK_FEET ? "the feet" : "three quarters of the way up the bounds");
}

ct_anchor_report ct_anchor_explain(ct_actors *actors, ct_actor actor, const ct_anchor_def *def) {
    static const char *const KINDS[] = {"", "joint", "hook", "socket"};
    ct_anchor_report report = {.status = CT_ANCHOR_NO_ACTOR};
    ct_anchor anchor = ct_anchor_of(def);
    ct_anchor_binding binding = {0};
    if (!ct_anchor_position(actors, actor, &anchor, &binding, &report.position)) {
        say(&report, "the actor does not exist");
        return report;
    }
    ct_found found = ct_anchor_search(actors, ct_body_find(actors, actor), &anchor);
    if (found.place < 0) {
        explain_fallback(&report, actors, found, def);
        return report;
    }
    const ct_rig *rig = ct_body_rig(actors, found.holder);
    report.status = CT_ANCHOR_FOUND;
    report.holder = (ct_actor){found.holder->id};
    report.place = ct_rig_place(rig, found.place);
    say(&report, "%s \"%s\" on %s", KINDS[report.place.kind], ct_rig_place_name(rig, found.place),
        ct_rig_title(rig));
    return report;
}
