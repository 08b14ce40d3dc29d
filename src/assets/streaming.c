/* Loading in the background. Requests belong to the game's thread, which lends a batch of them to
 * one job at a time and takes each back once it is `done`. */
#include "cantrip/effect.h"
#include "cantrip/skill.h"

#include "assets/load.h"
#include "assets/lock.h"
#include "base/definition.h"
#include "base/memory.h"
#include "skill/skill.h"
#include "skill/stand_in.h"

#include <string.h>

typedef struct request {
    struct request *next;
    ct_asset_kind kind;   /* CT_ASSET_DATA for any */
    const void *stand_in; /* with one reference, as is `loaded`; NULL for a preload */
    const void *loaded;
    ct_change change;
    ct_error error;
    atomic_bool done;
    bool reported;
    bool was_cached; /* `stand_in` is the real skill, whose effects others share */
    char name[];
} request;

/* It outlives the assets if they are destroyed before a job that was started has run. */
struct ct_streaming {
    atomic_int references, waiting;
    atomic_bool busy;
    ct_allocator allocator;
    ct_lock *lock;
    ct_assets *assets; /* NULL once they are destroyed */
    request *requests; /* in the order made */
    ct_array batch, finished;
};

static void release(ct_streaming *s) {
    if (atomic_fetch_sub(&s->references, 1) > 1) return;
    ct_allocator allocator = s->allocator;
    ct_lock_destroy(s->lock, &allocator);
    ct_release(&allocator, s);
}

bool ct_streaming_open(ct_assets *assets) {
    ct_streaming *s = ct_allocate(&assets->def.allocator, 1, sizeof *s);
    if (!s) return false;
    s->references = 1;
    s->allocator = assets->def.allocator;
    s->lock = ct_lock_create(&s->allocator);
    s->assets = assets;
    s->batch = CT_ARRAY_OF(request *, &s->allocator);
    s->finished = CT_ARRAY_OF(ct_change, &s->allocator);
    if (s->lock) assets->streaming = s;
    if (!s->lock) release(s);
    return assets->streaming;
}

static void forget_requests(ct_streaming *s, bool all) {
    for (request **link = &s->requests; *link;) {
        request *r = *link;
        if (!all && !r->reported) {
            link = &r->next;
            continue;
        }
        *link = r->next;
        ct_definition_release(r->stand_in);
        ct_definition_release(r->loaded);
        ct_release(&s->allocator, r);
    }
}

void ct_assets_enter(ct_assets *assets) {
    atomic_fetch_add(&assets->streaming->waiting, 1);
    ct_lock_take(assets->streaming->lock);
    atomic_fetch_sub(&assets->streaming->waiting, 1);
}

void ct_assets_leave(ct_assets *assets) {
    ct_lock_give(assets->streaming->lock);
}

static void serve(ct_assets *assets, request *r) {
    ct_source *source = ct_assets_find_name(assets, r->name, ct_wanted_for(r->kind), &r->error);
    r->change = (ct_change){r->kind, r->name, r->name, &r->error};
    if (source && ct_assets_load(assets, source, r->kind, NULL, &r->error) == CT_OK) {
        r->change = (ct_change){source->asset.kind, r->name, source->asset.path, NULL};
        ct_definition_retain(r->loaded = source->definition);
    }
    r->done = true;
}

/* It makes way for a call that is waiting; the next update starts another job. */
static void job(void *data) {
    ct_streaming *s = data;
    ct_lock_take(s->lock);
    for (int i = 0; s->assets && i < s->batch.count && (i == 0 || !s->waiting); i++) {
        serve(s->assets, ((request **)s->batch.items)[i]);
    }
    ct_lock_give(s->lock);
    s->busy = false;
    release(s);
}

/* The request that is under way for this name, or a new one. NULL if memory runs out. */
static request *request_for(ct_streaming *s, const char *name, ct_asset_kind kind,
                            ct_error *error) {
    request **link = &s->requests;
    name = name ? name : "";
    for (; *link; link = &(*link)->next) {
        request *r = *link;
        if (!r->reported && r->kind == kind && strcmp(r->name, name) == 0) return r;
    }
    request *r = *link = ct_allocate(&s->allocator, 1, sizeof *r + strlen(name) + 1);
    if (!r) {
        ct_fail_memory(error);
        return NULL;
    }
    r->kind = kind;
    memcpy(r->name, name, strlen(name) + 1);
    return r;
}

ct_result ct_assets_preload(ct_assets *assets, const char *name, ct_error *error) {
    return request_for(assets->streaming, name, CT_ASSET_DATA, error) ? CT_OK : CT_ERROR_MEMORY;
}

const ct_effect *ct_assets_stream_effect(ct_assets *assets, const char *name, ct_error *error) {
    request *r = request_for(assets->streaming, name, CT_ASSET_EFFECT, error);
    if (r && !r->stand_in) {
        r->stand_in = ct_stand_in_effect(ct_hash_text(0, r->name), &assets->def.allocator, error);
    }
    if (r) ct_definition_retain(r->stand_in);
    return r ? r->stand_in : NULL;
}

static bool casts_others(const ct_skill *skill) {
    const ct_skill_def *def = ct_skill_get_def(skill);
    for (int i = 0; i < def->trigger_count; i++) {
        if (*def->triggers[i].skill_path) return true;
    }
    return false;
}

/* The skills that it casts are gameplay, which cannot wait: one that has any is loaded at once. */
static void make_stand_in(ct_assets *assets, ct_source *source, request *r, ct_error *error) {
    if (!source->definition || source->asset.kind != CT_ASSET_SKILL) {
        const ct_skill *bare = ct_assets_load_alone(assets, source, CT_ASSET_SKILL, error);
        const bool loads_now = bare && casts_others(bare);
        if (bare && !loads_now)
            r->stand_in = ct_stand_in_skill(bare, &assets->def.allocator, error);
        ct_skill_release(bare);
        if (!loads_now || ct_assets_load(assets, source, CT_ASSET_SKILL, NULL, error) != CT_OK)
            return;
    }
    ct_definition_retain(r->stand_in = source->definition);
    r->was_cached = true;
}

const ct_skill *ct_assets_stream_skill(ct_assets *assets, const char *name, ct_error *error) {
    request *r = request_for(assets->streaming, name, CT_ASSET_SKILL, error);
    if (r && !r->stand_in) {
        ct_assets_enter(assets);
        ct_source *source = ct_assets_find_name(assets, name, CT_WANT_SKILL, error);
        if (source) make_stand_in(assets, source, r, error);
        ct_assets_leave(assets);
    }
    if (r) ct_definition_retain(r->stand_in);
    return r ? r->stand_in : NULL;
}

/* With nothing to join, the instances of a stand-in end. False if memory runs out. */
static bool join(const ct_streaming *s, const ct_effect *stand_in, const ct_effect *loaded) {
    const ct_effect *none = stand_in && !loaded ? ct_stand_in_end(&s->allocator) : NULL;
    ct_definition_supersede(stand_in, loaded ? loaded : none);
    ct_effect_release(none);
    return !stand_in || loaded || none;
}

static bool take_in(const ct_streaming *s, const request *r) {
    if (!r->stand_in || r->was_cached) return true;
    if (r->kind == CT_ASSET_EFFECT) return join(s, r->stand_in, r->loaded);
    ct_skill_draft early, whole = {.effect_count = 0};
    ct_skill_draft_open(&early, ct_skill_get_def(r->stand_in));
    if (r->loaded) ct_skill_draft_open(&whole, ct_skill_get_def(r->loaded));
    ct_definition_supersede(r->stand_in, r->loaded);
    for (int i = 0; i < early.effect_count; i++) {
        const ct_effect *loaded = i < whole.effect_count ? whole.effects[i]->effect : NULL;
        if (!join(s, early.effects[i]->effect, loaded)) return false;
    }
    return true;
}

void ct_streaming_close(ct_assets *assets) {
    ct_streaming *s = assets->streaming;
    ct_assets_enter(assets);
    ct_assets_unload(assets);
    s->assets = NULL;
    for (const request *r = s->requests; r; r = r->next) {
        if (!r->reported) take_in(s, r);
    }
    forget_requests(s, true);
    ct_array_free(&s->batch);
    ct_array_free(&s->finished);
    ct_assets_leave(assets);
    release(s);
}

static void start_job(ct_streaming *s) {
    const ct_jobs *jobs = &s->assets->def.jobs;
    s->batch.count = 0;
    for (request *r = s->requests; r; r = r->next) {
        if (!r->done) ct_array_append(&s->batch, &r, 1);
    }
    if (s->batch.count == 0) return;
    s->busy = true;
    atomic_fetch_add(&s->references, 1);
    if (jobs->start) {
        jobs->start(jobs->user, job, s);
    } else {
        job(s);
    }
}

ct_changes ct_assets_update(ct_assets *assets) {
    ct_streaming *s = assets->streaming;
    s->finished.count = 0;
    forget_requests(s, false);
    if (!s->busy && ct_lock_try(s->lock)) {
        ct_assets_keep_to_budget(assets);
        ct_lock_give(s->lock);
    }
    if (!s->busy) start_job(s);
    for (request *r = s->requests; r; r = r->next) {
        r->reported = r->done && take_in(s, r) && ct_array_append(&s->finished, &r->change, 1);
    }
    return (ct_changes){s->finished.items, s->finished.count};
}

int ct_assets_pending_count(const ct_assets *assets) {
    int count = 0;
    for (const request *r = assets->streaming->requests; r; r = r->next) count += !r->reported;
    return count;
}
