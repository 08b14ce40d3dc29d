/* How arguments are stored: field by field, with no padding. scripts/world_calls.py finds each of
 * these by the name of its type. Any other argument that is passed by value is stored as its bytes,
 * and so must have no padding. */
#ifndef CT_WORLD_ARGUMENTS_H
#define CT_WORLD_ARGUMENTS_H

#include "world/call.h"

void ct_transfer_bool(ct_call_stream *stream, bool *flag);
void ct_transfer_instance(ct_call_stream *stream, ct_instance *instance);

/* These may be NULL, and are read in place. */
void ct_transfer_chars(ct_call_stream *stream, const char **text);
void ct_transfer_bytes(ct_call_stream *stream, ct_byte_span *block);
void ct_transfer_transforms(ct_call_stream *stream, const ct_transform **items, int *count);
void ct_transfer_effect(ct_call_stream *stream, const ct_effect **effect);
void ct_transfer_scene(ct_call_stream *stream, const ct_scene **scene);

void ct_transfer_view(ct_call_stream *stream, ct_view *view);
void ct_transfer_parameter_value(ct_call_stream *stream, ct_parameter_value *value);
void ct_transfer_target(ct_call_stream *stream, ct_target *target);
void ct_transfer_actor_def(ct_call_stream *stream, ct_actor_def *def);
void ct_transfer_child_def(ct_call_stream *stream, ct_child_def *def);
void ct_transfer_play_def(ct_call_stream *stream, ct_play_def *def);
void ct_transfer_cast_def(ct_call_stream *stream, ct_cast_def *def);
void ct_transfer_instance_def(ct_call_stream *stream, ct_instance_def *def);

#endif
