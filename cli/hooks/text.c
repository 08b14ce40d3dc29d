#include "cli/hooks/print.h"

/* Prints nothing for NULL or empty text. */
static void part(const char *lead, const char *text) {
    if (!text || !text[0]) return;
    fputs(lead, stdout);
    cli_print_text(stdout, text);
}

static void print_handler(const ct_handler_info *handler, bool timed) {
    printf("  %-7s", handler->phase);
    part(" ", handler->addon);
    if (handler->priority != 0) printf(", priority %d", handler->priority);
    if (timed) {
        printf(": %llu %s, %.3f ms", (unsigned long long)handler->calls,
               handler->calls == 1 ? "call" : "calls", handler->total_ms);
    }
    putchar('\n');
}

static void print_point(const ct_point_info *point, bool timed) {
    part("", point->type.name);
    if (point->owner) {
        printf(" (version %u", (unsigned)point->type.version);
        part(", thread: ", point->thread);
        part(", hot at ", point->moment);
        part(", from ", point->owner);
        putchar(')');
    } else {
        fputs(" (not defined)", stdout);
    }
    part("\n  unavailable: ", point->unavailable);
    for (int i = 0; i < point->field_count; i++) {
        part(i == 0 ? "\n  payload " : ", ", point->fields[i].name);
    }
    putchar('\n');
    for (int i = 0; i < point->handler_count; i++) print_handler(&point->handlers[i], timed);
}

static void print_conflict(const ct_conflict *conflict) {
    part("  ", conflict->kind);
    part(": ", conflict->point);
    part(conflict->point ? ", " : ": ", conflict->addon);
    part(", ", conflict->phase);
    part(": ", conflict->reason);
    part(" at ", conflict->where);
    for (int i = 0; i < conflict->subscriber_count; i++) {
        part(i == 0 ? "; not run: " : ", ", conflict->subscribers[i]);
    }
    putchar('\n');
}

void hooks_print_text(const hooks_report *report) {
    const ct_hooks_listing *listing = report->listing;
    for (int i = 0; i < listing->point_count; i++) print_point(&listing->points[i], report->timed);

    puts(listing->addon_count > 0 ? "\nAddons, in load order:" : "\nNo addons.");
    for (int i = 0; i < listing->addon_count; i++) {
        part("  ", listing->addons[i].id);
        part(" ", listing->addons[i].version);
        part(": ", listing->addons[i].about);
        putchar('\n');
    }
    if (report->mixin_count > 0) puts("Mixins:");
    for (int i = 0; i < report->mixin_count; i++) {
        const ct_mixin_info *mixin = &report->mixins[i];
        part("  ", mixin->function);
        part(": ", mixin->kind);
        part(" from ", mixin->addon);
        part(" for ", mixin->point);
        printf(", priority %d\n", mixin->priority);
    }
    puts(listing->conflict_count > 0 ? "Conflicts:" : "No conflicts.");
    for (int i = 0; i < listing->conflict_count; i++) print_conflict(&listing->conflicts[i]);
}
