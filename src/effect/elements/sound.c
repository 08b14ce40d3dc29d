/* A sound file or an audio event. Updates decide what should play, and giving out asks for it. */
#include "base/audit.h"
#include "base/hash.h"
#include "base/name.h"
#include "effect/live.h"
#include "effect/placement.h"
#include "sound/voices.h"

#define CHECK_INTERVAL_MS 1000.0f
enum { MOST_ANGELICA_PATHS = 5, MOST_PATHS = 256 };

/* The paths worth choosing from, as indices into the definition's. */
typedef struct sound_plan {
    int count;
    int paths[];
} sound_plan;

typedef struct sound_state {
    ct_claim claim;
    ct_random dice; /* for the loaded sound's volume and pitch, which every pass shares */
    float until_check_ms;
    uint32_t starts;
    uint16_t choice, times_chosen;
    bool loaded;
    bool started; /* in this pass */
    bool due;     /* to be asked for */
    bool heard;   /* the claim was granted */
} sound_state;

static bool prepare(ct_element *element, ct_preparation *preparation) {
    const ct_sound_def *sound = &element->def->sound;
    int most = element->effect->angelica_version ? MOST_ANGELICA_PATHS : MOST_PATHS;
    if (most > sound->path_count) most = sound->path_count;
    sound_plan *plan =
        ct_arena_allocate(preparation->arena, 1, sizeof *plan + (size_t)most * sizeof(int));
    if (!plan) return false;
    for (int i = 0; i < sound->path_count && plan->count < most; i++) {
        bool wanted = *sound->paths[i];
        for (int j = 0; wanted && j < plan->count; j++) {
            wanted = !ct_names_equal(sound->paths[i], sound->paths[plan->paths[j]]);
        }
        if (wanted) plan->paths[plan->count++] = i;
    }
    element->plan = plan;
    element->state_size = sizeof(sound_state);
    return true;
}

static bool plays_event(const ct_live *live) {
    return live->scope->stage->def.sound_mode == CT_SOUND_EVENTS;
}

static void choose_path(const ct_live *live, sound_state *state) {
    const sound_plan *plan = live->element->plan;
    if (plan->count < 2) return;
    uint32_t choice = ct_random_below(&live->run->random, (uint32_t)plan->count);
    if (choice == state->choice && state->times_chosen == 2) choice = choice == 0 ? 1 : 0;
    state->times_chosen = choice == state->choice ? state->times_chosen + 1 : 1;
    state->choice = (uint16_t)choice;
}

static void unload(sound_state *state) {
    state->claim = 0;
    state->loaded = state->started = state->due = false;
}

static void check(const ct_live *live, sound_state *state) {
    bool in_range = live->scope->camera->on_screen ||
                    ct_sound_in_range(live->scope->stage, &live->def->sound, live->run->origin);
    if (!in_range) {
        unload(state);
    } else if (!state->loaded) {
        choose_path(live, state);
        uint64_t seed = (uint64_t)ct_random_bits(&live->run->random) << 32;
        state->dice = ct_random_seed(seed | ct_random_bits(&live->run->random), 0);
        state->loaded = true;
    }
}

static void update(const ct_live *live, float step_ms) {
    sound_state *state = live->state;
    state->until_check_ms -= step_ms;
    if (state->until_check_ms <= 0) {
        state->until_check_ms = CHECK_INTERVAL_MS;
        check(live, state);
    }
    if (state->loaded && !state->started) state->started = state->due = true;
}

static void end_pass(const ct_live *live) {
    sound_state *state = live->state;
    /* A step can jump over a whole pass, whose sound should still play through the delay. */
    if (!live->element->effect->angelica_version && !live->element->followed) update(live, 0);
    if (plays_event(live)) return;
    state->started = false;
    state->until_check_ms = 0;
}

static ct_claim ask(const ct_live *live, ct_voices *voices, const ct_voice_pose *pose) {
    const sound_plan *plan = live->element->plan;
    sound_state *state = live->state;
    ct_random dice = state->dice;
    int path = plan->count > 0 ? plan->paths[state->choice] : -1;
    ct_voice_def def = ct_voice_def_of(live->scope->stage, &live->def->sound, path, &dice);
    def.serial = ct_hash_number(def.serial, state->starts++);
    def.flat = def.flat || live->scope->camera->on_screen; /* pixels are no place in the world */
    def.instance = live->scope->instance;
    def.actor = live->scope->owner;
    return ct_voices_ask(voices, &def, pose);
}

static bool has_news(const ct_element *element, const void *state) {
    (void)element;
    return ((const sound_state *)state)->due || ((const sound_state *)state)->claim;
}

static void give_out(const ct_live *live, ct_voices *voices) {
    sound_state *state = live->state;
    if (!has_news(live->element, state)) return;
    ct_voice_pose pose = {ct_live_position(live),
                          ct_quat_rotate(live->run->rotation, ct_vec3_of(0, 0, 1)), live->alpha};
    if (state->due) {
        state->claim = ask(live, voices, &pose);
        state->due = state->heard = false;
        return;
    }
    bool moves = ct_timeline_active(live->timeline) && ct_live_is_led(live);
    if (ct_voices_hold(voices, state->claim, moves ? &pose : NULL)) {
        state->heard = true;
        return;
    }
    /* The next check tries again, unless that would repeat a one-shot that has been heard. */
    state->claim = 0;
    if (!state->heard || (live->def->sound.loop && !plays_event(live))) unload(state);
}

static bool audit(const ct_live *live) {
    const sound_state *state = live->state;
    return ct_are_flags(&state->loaded, &state->heard) &&
           (state->choice == 0 || state->choice < ((const sound_plan *)live->element->plan)->count);
}

const ct_element_kind ct_sound_kind = {.prepare = prepare,
                                       .audit = audit,
                                       .end_pass = end_pass,
                                       .update = update,
                                       .give_out = give_out,
                                       .has_news = has_news,
                                       .updates_when_far = true};
