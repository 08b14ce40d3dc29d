/* An event bank is no definition: loading one only notes the sounds that it names. */
#include "cantrip/sound.h"

#include "assets/load.h"

static bool accepts(const ct_document *document) {
    return ct_document_bank(document) != NULL;
}

static ct_result load_bank(ct_load *load) {
    const ct_bank_def *bank = ct_document_bank(load->document);
    for (int i = 0; i < bank->event_count; i++) {
        const ct_audio_event_def *event = &bank->events[i];
        for (int j = 0; j < event->path_count; j++) {
            ct_load_mention(load, &(ct_link){CT_ASSET_SOUND, CT_FOLDER_SOUNDS, event->paths[j],
                                             .part = event->name});
        }
    }
    return CT_OK;
}

const ct_loader ct_bank_loader = {CT_ASSET_DATA, .accepts = accepts, .load = load_bank};
