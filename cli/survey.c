#include "cli/survey.h"

#include "cli/media.h"
#include "cli/memory.h"

#include <stdlib.h>
#include <string.h>

survey_note *survey_note_of(survey_notes *notes, const ct_asset *asset) {
    if (asset->index >= notes->count) {
        int count = asset->index * 2 + 64;
        notes->items = cli_resize(notes->items, (size_t)count, sizeof(survey_note));
        while (notes->count < count) notes->items[notes->count++] = (survey_note){0};
    }
    return &notes->items[asset->index];
}

void survey_free_notes(survey_notes *notes) {
    for (int i = 0; i < notes->count; i++) free(notes->items[i].fault);
    free(notes->items);
}

const ct_error *survey_media_fault(survey_notes *notes, ct_assets *assets, const ct_asset *asset) {
    survey_note *note = survey_note_of(notes, asset);
    if (note->decoded || !cli_is_media(asset->kind)) return note->fault;
    note->decoded = true;

    ct_file file = {0};
    ct_error error = {0};
    if (ct_assets_open_file(assets, asset->name, &file, &error) != CT_OK ||
        cli_check_media(asset->kind, &file, &error) != CT_OK) {
        note->fault = cli_resize(NULL, 1, sizeof error);
        *note->fault = error;
    }
    ct_assets_close_file(assets, &file);
    return note->fault;
}

bool survey_is_repeat(const ct_asset *asset, int reference) {
    const ct_reference *later = &asset->references[reference];
    for (const ct_reference *earlier = asset->references; earlier < later; earlier++) {
        if (earlier->asset != later->asset) continue;
        if (later->asset || strcmp(earlier->path, later->path) == 0) return true;
    }
    return false;
}
