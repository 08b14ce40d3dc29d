#include "formats/json_layout.h"

enum { WIDTH = 100, INDENT = 2, SEPARATOR = sizeof ", " - 1 };

typedef struct page {
    ct_writing *out;
    int line_start;
} page;

/* A member of an object with its key, or an item of an array. */
typedef struct entry {
    const char *start, *end;
    const char *bracket; /* that opens its value; NULL for a scalar */
} entry;

static entry entry_at(const char *start) {
    entry found = {start, start, NULL};
    for (int depth = 0;; found.end++) {
        const char c = *found.end;
        if (c == '"') {
            while (*++found.end != '"') found.end += *found.end == '\\';
        } else if (c == '{' || c == '[') {
            if (depth++ == 0) found.bracket = found.end;
        } else if (c == ',' ? depth == 0 : (c == '}' || c == ']') && depth-- == 0) {
            return found;
        }
    }
}

static void new_line(page *to, int depth) {
    ct_write_text(to->out, "\n");
    to->line_start = to->out->bytes.count;
    for (int i = 0; i < depth * INDENT; i++) ct_write_text(to->out, " ");
}

/* It leaves room for a comma. */
static bool fits(const page *to, const entry *item, int gap) {
    return to->out->bytes.count - to->line_start + gap + (item->end - item->start) < WIDTH;
}

static void break_up(page *to, const char *bracket, int depth) {
    ct_write_bytes(to->out, bracket, 1);
    bool is_open = false; /* the line may take more */
    const char *at = bracket + 1;
    while (*at != '}' && *at != ']') {
        const entry item = entry_at(at);
        const bool stands_alone = depth == 0 || *item.start == '{';
        if (is_open && !stands_alone && fits(to, &item, 1)) {
            ct_write_text(to->out, " ");
        } else {
            new_line(to, depth + 1);
        }
        const bool is_whole = !item.bracket || fits(to, &item, 0);
        ct_write_bytes(to->out, at, (size_t)((is_whole ? item.end : item.bracket) - at));
        if (!is_whole) break_up(to, item.bracket, depth + 1);
        is_open = is_whole && !stands_alone;
        if (*item.end == ',') ct_write_text(to->out, ",");
        at = item.end + (*item.end == ',' ? SEPARATOR : 0);
    }
    new_line(to, depth);
    ct_write_bytes(to->out, at, 1);
}

void ct_json_lay_out(ct_writing *writing) {
    if (writing->result != CT_OK) return;
    ct_array line = writing->bytes;
    writing->bytes = CT_ARRAY_OF(char, line.allocator);
    break_up(&(page){writing, 0}, line.items, 0);
    ct_write_text(writing, "\n");
    ct_array_free(&line);
}
