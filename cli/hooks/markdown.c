#include "cli/hooks/print.h"

#include <string.h>

/* Addons' texts stay text. They are valid UTF-8 already. */
static void print_escaped(const char *text) {
    for (; *text; text++) {
        if (strchr("\\`*[]<>|#&", *text)) putchar('\\');
        putchar((unsigned char)*text < ' ' ? ' ' : *text);
    }
}

static void print_fields(const ct_point_info *point) {
    if (point->field_count > 0) puts("\n| field | type | meaning |\n|---|---|---|");
    for (int i = 0; i < point->field_count; i++) {
        const ct_payload_field *field = &point->fields[i];
        const char *cells[] = {field->name, field->type, field->about};
        for (int k = 0; k < 3; k++) {
            fputs("| ", stdout);
            print_escaped(cells[k]);
            putchar(' ');
        }
        puts("|");
    }
}

static void print_point(const ct_point_info *point) {
    fputs("\n## ", stdout);
    print_escaped(point->type.name);
    fputs("\n\n", stdout);
    print_escaped(point->about);
    printf("\n\nPayload version %u. Thread: ", (unsigned)point->type.version);
    print_escaped(point->thread);
    if (point->moment) {
        fputs(". Hot, built at ", stdout);
        print_escaped(point->moment);
    }
    puts(".");
    print_fields(point);
}

void hooks_print_markdown(const hooks_report *report) {
    puts("# Hook points\n\n"
         "This page is the output of `cantrip hooks --markdown`. The payloads are declared in\n"
         "`cantrip/points.h`, and [addons.md](addons.md) says how to subscribe.\n\n"
         "Every payload begins with `size` and `payload_version`. A before handler may change\n"
         "the fields marked \"in\". A point of thread \"any\" fires on whichever thread is using\n"
         "the world or the assets, and never on a world's tasks.");
    for (int i = 0; i < report->listing->point_count; i++) {
        if (report->listing->points[i].owner) print_point(&report->listing->points[i]);
    }
}
