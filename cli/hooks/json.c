#include "cli/json.h"

#include "cli/hooks/print.h"

static void text_if_any(cli_json *json, const char *key, const char *text) {
    if (text && text[0]) cli_json_text(json, key, text);
}

static void write_payload(cli_json *json, const ct_point_info *point) {
    cli_json_object(json, "payload");
    cli_json_integer(json, "size", point->type.size);
    cli_json_integer(json, "version", point->type.version);
    cli_json_array(json, "fields");
    for (int i = 0; i < point->field_count; i++) {
        cli_json_object(json, NULL);
        cli_json_text(json, "name", point->fields[i].name);
        cli_json_text(json, "type", point->fields[i].type);
        cli_json_integer(json, "offset", point->fields[i].offset);
        text_if_any(json, "about", point->fields[i].about);
        cli_json_end(json);
    }
    cli_json_end(json);
    cli_json_end(json);
}

static void write_point(cli_json *json, const ct_point_info *point, bool timed) {
    cli_json_object(json, NULL);
    cli_json_text(json, "name", point->type.name);
    cli_json_bool(json, "live", point->live);
    cli_json_bool(json, "hot", point->moment != NULL);
    text_if_any(json, "moment", point->moment);
    text_if_any(json, "owner", point->owner);
    text_if_any(json, "thread", point->thread);
    text_if_any(json, "about", point->about);
    text_if_any(json, "unavailable", point->unavailable);
    if (point->owner) write_payload(json, point);
    cli_json_array(json, "handlers");
    for (int i = 0; i < point->handler_count; i++) {
        const ct_handler_info *handler = &point->handlers[i];
        cli_json_object(json, NULL);
        cli_json_text(json, "addon", handler->addon);
        cli_json_text(json, "phase", handler->phase);
        cli_json_integer(json, "priority", handler->priority);
        if (timed) cli_json_integer(json, "calls", (int64_t)handler->calls);
        if (timed) cli_json_number(json, "ms", handler->total_ms);
        cli_json_end(json);
    }
    cli_json_end(json);
    cli_json_end(json);
}

static void write_addon(cli_json *json, const ct_addon_info *addon) {
    cli_json_object(json, NULL);
    cli_json_text(json, "id", addon->id);
    cli_json_text(json, "version", addon->version);
    text_if_any(json, "about", addon->about);
    cli_json_text(json, "folder", addon->folder);
    cli_json_end(json);
}

static void write_mixin(cli_json *json, const ct_mixin_info *mixin) {
    cli_json_object(json, NULL);
    cli_json_text(json, "function", mixin->function);
    cli_json_text(json, "kind", mixin->kind);
    cli_json_text(json, "addon", mixin->addon);
    text_if_any(json, "point", mixin->point);
    cli_json_integer(json, "priority", mixin->priority);
    cli_json_bool(json, "early", mixin->early);
    cli_json_end(json);
}

static void write_conflict(cli_json *json, const ct_conflict *conflict) {
    cli_json_object(json, NULL);
    text_if_any(json, "kind", conflict->kind);
    text_if_any(json, "point", conflict->point);
    text_if_any(json, "addon", conflict->addon);
    text_if_any(json, "phase", conflict->phase);
    text_if_any(json, "where", conflict->where);
    text_if_any(json, "reason", conflict->reason);
    if (conflict->subscriber_count > 0) {
        cli_json_array(json, "subscribers");
        for (int i = 0; i < conflict->subscriber_count; i++) {
            cli_json_text(json, NULL, conflict->subscribers[i]);
        }
        cli_json_end(json);
    }
    cli_json_end(json);
}

void hooks_print_json(const hooks_report *report) {
    const ct_hooks_listing *listing = report->listing;
    cli_json json = {.stream = stdout};
    cli_json_object(&json, NULL);
    cli_json_array(&json, "points");
    for (int i = 0; i < listing->point_count; i++) {
        write_point(&json, &listing->points[i], report->timed);
    }
    cli_json_end(&json);
    cli_json_array(&json, "addons");
    for (int i = 0; i < listing->addon_count; i++) write_addon(&json, &listing->addons[i]);
    cli_json_end(&json);
    cli_json_array(&json, "mixins");
    for (int i = 0; i < report->mixin_count; i++) write_mixin(&json, &report->mixins[i]);
    cli_json_end(&json);
    cli_json_array(&json, "conflicts");
    for (int i = 0; i < listing->conflict_count; i++) write_conflict(&json, &listing->conflicts[i]);
    cli_json_end(&json);
    cli_json_end(&json);
}
