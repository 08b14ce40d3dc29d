/* The gallery's HTML. Whatever came from a file goes in as text, and never into a link
 * or script. */
#ifndef CT_CLI_GALLERY_PAGE_H
#define CT_CLI_GALLERY_PAGE_H

#include "cli/gallery/thumbnail.h"

/* What every gallery's page begins with. */
#define GALLERY_SIGNATURE                                                                          \
    "<!doctype html>\n<meta charset=utf-8>\n<meta name=generator content=cantrip>\n"

void gallery_begin_page(FILE *page, const char *title);
void gallery_end_page(FILE *page);

/* `picture` and `sound` are paths that the gallery made up. */
void gallery_begin_card(FILE *page, ct_asset_kind kind, const char *path, const char *picture,
                        const gallery_thumbnail *thumbnail);
void gallery_add_sound(FILE *page, const char *path, const char *sound);
/* `label` is a word such as "missing". */
void gallery_add_note(FILE *page, bool is_fault, const char *label, const char *text);
void gallery_end_card(FILE *page);

#endif
