/* A sound file or an audio event. Updates decide what should play, and giving out asks for it. */
#include "base/audit.h"
#include "base/hash.h"
#include "base/name.h"
#include "effect/fields.h"
#include "effect/renderers/renderer.h"
#include "sound/voices.h"

#define CHECK_INTERVAL_MS 1000.0f

/* The paths worth choosing from, as indices into the definition's. */
typedef struct sound_plan {
    int count;
    int paths[];
} sound_plan;

typedef struct sound_state {
    ct_claim claim;
    ct_random dice; /* for the loaded sound's volume and pitch, which every loop shares */
    float until_check_ms;
    uint32_t starts;
    uint16_t choice, times_chosen;
    bool loaded;
    bool started;    /* in this loop */
    bool due;        /* to be asked for */
    bool heard;      /* the claim was granted */
    uint32_t jumped; /* in the last step */
} sound_state;

static bool prepare(ct_element *element, ct_compilation *compilation) {
    const ct_sound_def *sound = &element->def->renderer.sound.sound;
    int most = sound->path_count;
    sound_plan *plan =
        ct_arena_allocate(compilation->arena, 1, sizeof *plan + (size_t)most * sizeof(int));
    if (!plan) return false;
    for (int i = 0; i < sound->path_count; i++) {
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

static bool plays_event(const ct_particle *particle) {
    return particle->scope->stage->def.sound_mode == CT_SOUND_EVENTS;
}

static void choose_path(const ct_particle *particle, sound_state *state) {
    const sound_plan *plan = particle->element->plan;
    if (plan->count < 2) return;
    uint32_t choice = ct_random_below(&particle->node->random, (uint32_t)plan->count);
    if (choice == state->choice && state->times_chosen == 2) choice = choice == 0 ? 1 : 0;
    state->times_chosen = choice == state->choice ? state->times_chosen + 1 : 1;
    state->choice = (uint16_t)choice;
}

static void unload(sound_state *state) {
    state->claim = 0;
    state->loaded = state->started = state->due = false;
}

static void check(const ct_particle *particle, sound_state *state) {
    bool in_range = particle->camera->on_screen ||
                    ct_sound_in_range(particle->scope->stage, &particle->def->sound.sound,
                                      particle->run->settings.origin);
    if (!in_range) {
        unload(state);
    } else if (!state->loaded) {
        choose_path(particle, state);
        uint64_t seed = (uint64_t)ct_random_bits(&particle->node->random) << 32;
        state->dice = ct_random_seed(seed | ct_random_bits(&particle->node->random), 0);
        state->loaded = true;
    }
}

static void update(const ct_particle *particle, float step_ms) {
    sound_state *state = particle->state;
    state->jumped = particle->run->settings.jumped;
    state->until_check_ms -= step_ms;
    if (state->until_check_ms <= 0) {
        state->until_check_ms = CHECK_INTERVAL_MS;
        check(particle, state);
    }
    if (state->loaded && !state->started) state->started = state->due = true;
}

static void end_loop(const ct_particle *particle) {
    sound_state *state = particle->state;
    /* A step can jump over a whole loop, whose sound should still play through the delay. */
    if (!particle->def->sound.misses_short_loops && !particle->element->leader) update(particle, 0);
    if (plays_event(particle)) return;
    state->started = false;
    state->until_check_ms = 0;
}

static ct_claim ask(const ct_particle *particle, ct_voices *voices, const ct_voice_pose *pose) {
    const sound_plan *plan = particle->element->plan;
    sound_state *state = particle->state;
    ct_random dice = state->dice;
    int path = plan->count > 0 ? plan->paths[state->choice] : -1;
    ct_voice_def def =
        ct_voice_def_of(particle->scope->stage, &particle->def->sound.sound, path, &dice);
    def.serial = ct_hash_number(def.serial, state->starts++);
    def.flat = def.flat || particle->camera->on_screen; /* pixels are no place in the world */
    def.plays_out |= particle->def->sound.plays_out;
    const ct_client client = ct_particle_client(particle);
    def.instance = client.instance;
    def.actor = client.owner;
    return ct_voices_ask(voices, &def, pose);
}

static bool has_news(const void *state) {
    return ((const sound_state *)state)->due || ((const sound_state *)state)->claim;
}

static void give_out(const ct_particle *particle, ct_voices *voices) {
    sound_state *state = particle->state;
    ct_voice_pose pose = {ct_particle_position(particle),
                          ct_quat_rotate(particle->run->settings.rotation, ct_vec3_of(0, 0, 1)),
                          particle->alpha, state->jumped != 0};
    if (state->due) {
        state->claim = ask(particle, voices, &pose);
        state->due = state->heard = false;
        return;
    }
    if (ct_voices_hold(voices, state->claim, particle->node->head.awake ? &pose : NULL)) {
        state->heard = true;
        return;
    }
    /* The next check tries again, unless that would repeat a one-shot that has been heard. */
    state->claim = 0;
    if (!state->heard || (particle->def->sound.sound.loop && !plays_event(particle))) unload(state);
}

static bool audit(const ct_particle *particle) {
    const sound_state *state = particle->state;
    return ct_are_flags(&state->loaded, &state->heard) &&
           (state->choice == 0 ||
            state->choice < ((const sound_plan *)particle->element->plan)->count);
}

const ct_renderer_kind ct_sound_renderer = {.prepare = prepare,
                                            .end_loop = end_loop,
                                            .update = update,
                                            .has_news = has_news,
                                            .give_out = give_out,
                                            .audit = audit,
                                            .updates_when_far = true};

#define OWNER ct_sound_renderer_def
static const ct_field SOUND_ROWS[] = {
    FLAT(sound, &ct_sound_record),
    FIELD(BOOL, misses_short_loops,
          "A loop of its keyframes that one step jumps over is not heard"),
    FIELD(BOOL, plays_out, "A one-shot plays to its end, also after its particle has died"),
};
const ct_record ct_sound_renderer_record = {RECORD("sound", SOUND_ROWS)};
