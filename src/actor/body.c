#include "actor/body.h"

#include "rig/still.h"

/* Starts each block of state. A freed block keeps its frames, for the next body of its rig. */
typedef struct block_header {
    uint32_t next_free, first_frame;
} block_header;

static block_header *header_at(const ct_actors *actors, uint32_t block) {
    return (block_header *)((char *)actors->state.items + block);
}

size_t ct_body_block_size(const ct_rig *rig) {
    if (!rig) return sizeof(block_header);
    return sizeof(block_header) + (size_t)rig->def.joint_count * sizeof(ct_transform) +
           (size_t)rig->def.driver_count * sizeof(ct_drive) +
           (size_t)rig->link_count * sizeof(ct_chain_link) +
           (size_t)rig->layer_slot_count * ct_layer_pose_size(rig) + ct_resized_size(rig);
}

static size_t frame_count(const ct_rig *rig) {
    return CT_FRAME_FIRST_PLACE + (rig ? rig->place_count + ct_pose_frame_count(rig) : 0);
}

static bool add_free_block(ct_actors *actors, const ct_rig *rig, uint32_t *first_free) {
    size_t frames = frame_count(rig);
    uint32_t block = (uint32_t)actors->state.count;
    if (!ct_array_extend(&actors->frames, actors->frames_used + frames) ||
        !ct_array_extend(&actors->state, block + ct_body_block_size(rig))) {
        return false;
    }
    header_at(actors, block)->first_frame = actors->frames_used;
    actors->frames_used += (uint32_t)frames;
    *first_free = block + 1;
    return true;
}

bool ct_body_claim_block(ct_actors *actors, ct_body *body) {
    const ct_rig *rig = ct_body_rig(actors, body);
    if (!ct_array_extend(&actors->free_blocks, (size_t)body->rig + 1)) return false;
    uint32_t *first_free = ct_array_at(&actors->free_blocks, (int)body->rig);
    if (!*first_free && !add_free_block(actors, rig, first_free)) return false;
    body->block = *first_free - 1;
    body->first_frame = header_at(actors, body->block)->first_frame;
    *first_free = header_at(actors, body->block)->next_free;
    if (rig) {
        ct_pose pose = ct_body_pose(actors, body);
        ct_pose_reset_modifiers(&pose);
    }
    return true;
}

void ct_body_return_block(ct_actors *actors, const ct_body *body) {
    uint32_t *first_free = ct_array_at(&actors->free_blocks, (int)body->rig);
    header_at(actors, body->block)->next_free = *first_free;
    *first_free = body->block + 1;
}

void ct_body_renew_layout(ct_actors *actors, ct_body *body) {
    if (++actors->last_layout == 0) actors->last_layout++;
    body->layout = actors->last_layout;
}

/* Closes up the state and the frames, leaving no free block. False if memory runs out. */
static bool pack_blocks(ct_actors *actors) {
    ct_array old = CT_ARRAY_OF(char, actors->state.allocator);
    if (!ct_array_append(&old, actors->state.items, (size_t)actors->state.count)) return false;
    actors->state.count = actors->free_blocks.count = 0;
    actors->frames_used = 0;
    for (int i = 0; i < ct_pool_end(&actors->bodies); i++) {
        ct_body *body = ct_pool_at(&actors->bodies, i);
        if (!body) continue;
        const ct_rig *rig = ct_body_rig(actors, body);
        const void *state = ct_array_at(&old, (int)body->block);
        body->block = (uint32_t)actors->state.count;
        ct_array_append(&actors->state, state, ct_body_block_size(rig));
        body->first_frame = header_at(actors, body->block)->first_frame = actors->frames_used;
        actors->frames_used += (uint32_t)frame_count(rig);
        ct_body_renew_layout(actors, body);
        ct_body_posed(actors, body);
    }
    ct_array_free(&old);
    return true;
}

void ct_actors_mark(ct_actors *actors) {
    ct_catalog *catalog = &actors->stage->catalog;
    ct_catalog_mark_pool(catalog, &actors->bodies, offsetof(ct_body, rig));
    const uint32_t *first_free = actors->free_blocks.items;
    for (uint32_t rig = 1; (int)rig < actors->free_blocks.count; rig++) {
        if (first_free[rig] && ct_catalog_would_sweep(catalog, rig) && !pack_blocks(actors))
            ct_catalog_mark(catalog, rig);
    }
}

ct_body *ct_body_find(const ct_actors *actors, ct_actor actor) {
    int index =
        actor.id & CT_GAME_ID_BIT ? ct_game_ids_find(actors, actor.id) : ct_pool_index(actor.id);
    if (index < 0 || index >= ct_pool_end(&actors->bodies)) return NULL;
    ct_body *body = ct_body_at(actors, index);
    return body->layout && body->id == actor.id ? body : NULL;
}

ct_body *ct_body_next(const ct_actors *actors, const ct_body *top, const ct_body *body) {
    if (body->first_child >= 0) return ct_body_at(actors, body->first_child);
    for (; body != top; body = ct_body_at(actors, body->parent)) {
        if (body->next_sibling >= 0) return ct_body_at(actors, body->next_sibling);
    }
    return NULL;
}

ct_body *ct_body_child(const ct_actors *actors, const ct_body *body, ct_name hanger) {
    ct_body *found = NULL;
    int index = ct_body_index(actors, body);
    for (ct_body *at = ct_body_next(actors, body, body); at; at = ct_body_next(actors, body, at)) {
        if (at->hanger != hanger) continue;
        if (at->parent == index) return at;
        if (!found) found = at;
    }
    return found;
}

void ct_body_moved(ct_actors *actors, ct_body *body) {
    while (body->parent >= 0) body = ct_body_at(actors, body->parent);
    body->stamp = ++actors->last_stamp;
    if (body->first_child < 0) return;
    for (ct_body *at = body; at; at = ct_body_next(actors, body, at)) at->stamp = body->stamp;
}

void ct_body_posed(ct_actors *actors, ct_body *body) {
    const ct_rig *rig = ct_body_rig(actors, body);
    if (rig) actors->last_stamp += ct_pose_stamp_stride(rig);
    body->pose_stamp = actors->last_stamp;
    ct_body_moved(actors, body);
}

ct_pose ct_body_pose(const ct_actors *actors, ct_body *body) {
    const ct_rig *rig = ct_body_rig(actors, body);
    ct_transform *held = (ct_transform *)(header_at(actors, body->block) + 1);
    ct_drive *drives = (ct_drive *)(held + rig->def.joint_count);
    ct_chain_link *links = (ct_chain_link *)(drives + rig->def.driver_count);
    ct_frame *frames = (ct_frame *)actors->frames.items + body->first_frame;
    char *layers = (char *)(links + rig->link_count);
    ct_vec3 *proportions =
        (ct_vec3 *)(layers + (size_t)rig->layer_slot_count * ct_layer_pose_size(rig));
    return (ct_pose){
        .rig = rig,
        .playback = &body->playback,
        .held = held,
        .drives = drives,
        .links = links,
        .layers = rig->layer_slot_count ? layers : NULL,
        .proportions = rig->resizes ? proportions : NULL,
        .resized = rig->resizes ? (ct_joint_scale *)(proportions + rig->def.joint_count) : NULL,
        .frames = frames + CT_FRAME_FIRST_PLACE + rig->place_count,
        .stamp = body->pose_stamp,
        .sockets = body->parent < 0};
}

static ct_transform unscaled_place(const ct_actors *actors, ct_body *body, int place,
                                   const ct_transform *model) {
    if (place < 0) return *model;
    ct_pose pose = ct_body_pose(actors, body);
    ct_transform frame = ct_pose_place(&pose, place, model, false);
    ct_pose_unscale(&pose, place, &frame);
    return frame;
}

static ct_transform origin_of(const ct_actors *actors, ct_body *body) {
    ct_transform own = ct_transform_of(body->position, body->rotation, body->scale);
    if (body->parent < 0) return own;
    ct_body *parent = ct_body_at(actors, body->parent);
    ct_transform hook =
        unscaled_place(actors, parent, body->hook, ct_body_frame(actors, parent, CT_FRAME_ORIGIN));
    hook = ct_transform_mul(&hook, &own);
    ct_transform to_grip = ct_transform_identity();
    ct_transform grip = unscaled_place(actors, body, body->grip, &to_grip);
    ct_transform_invert(&grip, &to_grip);
    return ct_transform_mul(&hook, &to_grip);
}

static ct_box world_box(const ct_transform *model, ct_box box) {
    ct_vec3 center = ct_transform_point(model, ct_vec3_mix(box.min, box.max, 0.5f));
    ct_vec3 half = ct_vec3_scale(ct_vec3_sub(box.max, box.min), 0.5f);
    ct_vec3 x = ct_vec3_scale(model->x, half.x), y = ct_vec3_scale(model->y, half.y);
    ct_vec3 z = ct_vec3_scale(model->z, half.z);
    ct_vec3 reach = {fabsf(x.x) + fabsf(y.x) + fabsf(z.x), fabsf(x.y) + fabsf(y.y) + fabsf(z.y),
                     fabsf(x.z) + fabsf(y.z) + fabsf(z.z)};
    return (ct_box){ct_vec3_sub(center, reach), ct_vec3_add(center, reach)};
}

static ct_transform work_out(const ct_actors *actors, ct_body *body, int frame) {
    if (frame == CT_FRAME_ORIGIN) return origin_of(actors, body);
    ct_transform model = *ct_body_frame(actors, body, CT_FRAME_ORIGIN);
    if (frame == CT_FRAME_CENTER) {
        ct_box box = world_box(&model, body->bounds);
        model.origin = ct_vec3_mix(box.min, box.max, 0.5f);
        model.origin.y += (box.max.y - box.min.y) / 4;
        return model;
    }
    ct_pose pose = ct_body_pose(actors, body);
    ct_transform place = ct_pose_place(&pose, frame - CT_FRAME_FIRST_PLACE, &model, true);
    /* Finite joints can still multiply out to infinity. */
    return ct_vec3_is_finite(place.origin) ? place : model;
}

const ct_transform *ct_body_frame(const ct_actors *actors, ct_body *body, int frame) {
    ct_frame *cached = (ct_frame *)actors->frames.items + body->first_frame + frame;
    if (cached->stamp != body->stamp) {
        *cached = (ct_frame){work_out(actors, body, frame), body->stamp};
    }
    return &cached->transform;
}

bool ct_actors_transform(ct_actors *actors, ct_actor actor, ct_transform *transform) {
    ct_body *body = ct_body_find(actors, actor);
    if (body) *transform = *ct_body_frame(actors, body, CT_FRAME_ORIGIN);
    return body != NULL;
}

bool ct_actors_bounds(ct_actors *actors, ct_actor actor, ct_box *bounds) {
    ct_body *body = ct_body_find(actors, actor);
    if (body) *bounds = world_box(ct_body_frame(actors, body, CT_FRAME_ORIGIN), body->bounds);
    return body != NULL;
}

int ct_actors_segments(ct_actors *actors, ct_actor actor, ct_array *ends) {
    ct_body *body = ct_body_find(actors, actor);
    const ct_rig *rig = body ? ct_body_rig(actors, body) : NULL;
    if (!rig || !ct_array_reserve(ends, 2 * (size_t)rig->def.joint_count)) return 0;
    body->read_whole = true;
    int count = 0;
    for (int i = 0; i < rig->def.joint_count; i++) {
        if (!rig->joints[i].in_segments) continue;
        ct_vec3 *pair = ct_array_add(ends, 2);
        pair[0] = ct_body_frame(actors, body, CT_FRAME_FIRST_PLACE + rig->joints[i].parent)->origin;
        pair[1] = ct_body_frame(actors, body, CT_FRAME_FIRST_PLACE + i)->origin;
        count++;
    }
    return count;
}
