/* How an entry is stored: its kind's number, and then what it holds. */
#include "world/call.h"

#include "world/arguments.h"

#include <string.h>

ct_call ct_call_of(uint8_t kind) {
    ct_call call;
    memset(&call, 0, sizeof call);
    call.kind = kind;
    return call;
}

static bool transfer_entry(ct_call_stream *stream, ct_call *call) {
    ct_archive *archive = &stream->archive;
    switch (call->kind) {
    case CT_ENTRY_STEP:
        CT_ARCHIVE(archive, call->step.hash);
        CT_ARCHIVE(archive, call->step.ms);
        if (stream->version >= 2) CT_ARCHIVE(archive, call->step.started);
        return true;
    case CT_ENTRY_SNAPSHOT:
    case CT_ENTRY_GROUND:
    case CT_ENTRY_LEVEL:
        ct_transfer_bytes(stream, &call->block);
        return true;
    case CT_ENTRY_MARK:
        ct_archive_number(archive, 0);
        return true;
    case CT_ENTRY_RESOLVE:
        CT_ARCHIVE(archive, call->resolve);
        return true;
    case CT_ENTRY_RESTART_EFFECTS:
        CT_ARCHIVE(archive, call->step.started);
        return true;
    case CT_ENTRY_ADDON_EFFECT:
        CT_ARCHIVE(archive, call->addon_effect);
        return true;
    case CT_ENTRY_ADDON_SKILL:
        CT_ARCHIVE(archive, call->addon_skill.name);
        ct_transfer_bytes(stream, &call->addon_skill.links);
        ct_transfer_bytes(stream, &call->addon_skill.fields);
        return true;
    default:
        return ct_call_transfer_arguments(stream, call);
    }
}

void ct_call_transfer(ct_call_stream *stream, ct_call *call) {
    ct_archive *archive = &stream->archive;
    if (archive->pass != CT_ARCHIVE_SAVE) *call = ct_call_of(0);
    CT_ARCHIVE(archive, call->kind);
    ct_archive_expect(archive, transfer_entry(stream, call));
}
