/* When a node's particles are born, show and die, and its sound. */
#include "import/effekseer/lower/lowering.h"

#include <float.h>

/* A sound falls off as the inverse of the distance, and is left out once it is this much weaker. */
#define SOUND_REACH 100.0
/* A panned sound stands this far from the listener, who then cannot walk past it as it plays. */
#define PAN_RADIUS 100.0
/* And has its full volume this far, at any scale of the effect. */
#define PAN_REACH 1e6f
/* A particle that lingers at all is drawn in the step of its death. */
#define SHORTEST_LINGER_FRAMES 0.06f

static ct_efk_term trigger_of(ct_efk_lowering *l, ct_efk_trigger trigger) {
    switch (trigger.kind) {
    case CT_EFK_TRIGGER_GAME:
        return ct_efk_parameter(l, CT_EFK_FIRST_TRIGGER + trigger.number);
    case CT_EFK_TRIGGER_PARENT_DIED:
        return ct_efk_text("orphaned");
    case CT_EFK_TRIGGER_PARENT_COLLIDED:
        return ct_efk_parameter(l, CT_EFK_COLLIDED);
    default:
        return ct_efk_number(0);
    }
}

/* Holds at the levels of detail that the node does not play at. */
static ct_efk_term at_other_levels(ct_efk_lowering *l) {
    const unsigned levels = l->node->detail.levels;
    ct_efk_term is_off = ct_efk_number(!(levels & 1));
    for (int level = 1; level < 4; level++) {
        const ct_efk_term distance = ct_efk_number(l->effect->detail_distances[level - 1]);
        const ct_efk_term own = ct_efk_number(!(levels >> level & 1));
        if (distance.low <= 0 || ct_efk_is(is_off, own.low)) continue;
        if (is_off.text) {
            is_off = CT_EFK_FILL(&l->terms, "distance > $ ? $ : $", distance, own, is_off);
        } else {
            is_off =
                CT_EFK_FILL(&l->terms, own.low > 0 ? "distance > $" : "distance <= $", distance);
        }
    }
    return is_off;
}

/* A plain count of 0 would stand for no count, and so for a single particle. */
static ct_value count_of(ct_efk_lowering *l, const ct_efk_life *life) {
    const ct_efk_term count =
        ct_efk_solve(l, life->count_equation, (const float[3]){(float)life->count}, 0, false);
    if (life->born_on_trigger && life->burst_trigger.kind == CT_EFK_TRIGGER_NONE)
        return ct_expression("0");
    if (count.text) return ct_efk_lowered(l, count);
    return count.low < 1 ? ct_expression("0")
                         : ct_constant(count.low >= (float)CT_EFK_ENDLESS ? CT_ENDLESS : count.low);
}

static void lower_births(ct_efk_lowering *l, ct_element_def *element) {
    const ct_efk_life *life = &l->node->life;
    ct_spawn_def *spawn = &element->spawn;
    spawn->count = count_of(l, life);
    spawn->wait_ms = ct_efk_drawn(l, &life->delay, CT_EFK_FRAME_MS);
    if (life->born_on_trigger && life->burst_trigger.kind != CT_EFK_TRIGGER_NONE) {
        spawn->burst = ct_efk_drawn(l, &life->burst, 1);
        spawn->burst_when = ct_efk_lowered(l, trigger_of(l, life->burst_trigger));
    } else if (spawn->count.min != 1 || spawn->count.expression) {
        spawn->interval_ms = ct_efk_drawn(l, &life->interval, CT_EFK_FRAME_MS);
    }
    spawn->start_when = ct_efk_lowered(l, trigger_of(l, life->start_trigger));
    spawn->stop_when = ct_efk_lowered(l, trigger_of(l, life->stop_trigger));
    if (l->node->detail.stops_births) spawn->skip_when = ct_efk_lowered(l, at_other_levels(l));

    /* A fade is the root's death, in which it still bears what that starts. */
    const bool starts_on_fade = life->start_trigger.kind == CT_EFK_TRIGGER_PARENT_DIED &&
                                !life->born_on_trigger && life->delay.max[0] <= 0;
    element->on_fade = l->node->depth > 1 || starts_on_fade ? CT_FADE_CONTINUE : CT_FADE_STOP;
    if (l->node->depth == 1 && starts_on_fade && spawn->interval_ms.max > 0)
        spawn->count = ct_constant(1), spawn->interval_ms = ct_constant(0);
}

static ct_efk_term in_kill_zone(ct_efk_lowering *l, const ct_efk_kill_zone *zone) {
    static const char *const PLACES[2][3] = {{"world_x", "world_y", "world_z"}, {"x", "y", "z"}};
    ct_efk_terms *terms = &l->terms;
    const ct_vec3 normal = ct_vec3_unit(zone->normal);
    const float center[] = {-zone->center.x, zone->center.y, zone->center.z};
    const float half[] = {zone->half_size.x, zone->half_size.y, zone->half_size.z};
    const float along[] = {-normal.x, normal.y, normal.z};
    ct_efk_term measure = ct_efk_number(0);
    for (int i = 0; i < 3; i++) {
        const ct_efk_term place = ct_efk_text(PLACES[zone->turns_with_effect][i]);
        const ct_efk_term away = ct_efk_sum(terms, place, ct_efk_number(-center[i] * l->length));
        if (zone->shape == CT_EFK_ZONE_BOX) {
            const ct_efk_term size = ct_efk_number(half[i] * l->length);
            const ct_efk_term past = CT_EFK_FILL(terms, "abs($) - $", away, size);
            measure = i == 0 ? past : CT_EFK_FILL(terms, "max($, $)", measure, past);
        } else {
            measure =
                ct_efk_sum(terms, measure,
                           zone->shape == CT_EFK_ZONE_PLANE ? ct_efk_scaled(terms, place, along[i])
                                                            : ct_efk_product(terms, away, away));
        }
    }
    if (zone->shape == CT_EFK_ZONE_PLANE)
        return CT_EFK_FILL(terms, "$ > $", measure, ct_efk_number(zone->distance * l->length));
    const double radius = zone->shape == CT_EFK_ZONE_SPHERE ? zone->radius * l->length : 0;
    return CT_EFK_FILL(terms, zone->kills_inside ? "$ <= $" : "$ > $", measure,
                       ct_efk_number(radius * radius));
}

static void lower_deaths(ct_efk_lowering *l, ct_element_def *element) {
    const ct_efk_node *node = l->node;
    const unsigned deaths = node->life.deaths;
    ct_efk_term life = ct_efk_draw(l, &node->life.frames, 0, CT_EFK_FRAME_MS, 0);
    life = life.text ? CT_EFK_FILL(&l->terms, "max($, 0)", life)
                     : ct_efk_between(ct_max(life.low, 0), ct_max(life.high, 0));
    element->life_ms = ct_efk_lowered(l, life);
    element->ageless = !(deaths & CT_EFK_DIES_OF_AGE);
    element->ends_with_children = deaths & CT_EFK_DIES_WITH_CHILDREN;
    element->ends_with_parent = deaths & CT_EFK_DIES_WITH_PARENT && node->depth > 1;
    ct_efk_term ends = ct_efk_number(0);
    if (deaths & CT_EFK_DIES_WITH_PARENT && node->depth == 1) ends = ct_efk_text("orphaned");
    if (deaths & CT_EFK_DIES_ON_TRIGGER)
        ends = ct_efk_either(&l->terms, ends, trigger_of(l, node->life.die_trigger));
    if (node->kill_zone.shape != CT_EFK_ZONE_NONE)
        ends = ct_efk_either(&l->terms, ends, in_kill_zone(l, &node->kill_zone));
    element->end_when = ct_efk_lowered(l, ends);
    const ct_efk_fade *fade = &node->look.fade_out;
    if (fade->kind == CT_EFK_FADE_AFTER_DEATH)
        element->linger_ms =
            ct_efk_tidy(ct_max(fade->frames, SHORTEST_LINGER_FRAMES) * CT_EFK_FRAME_MS);
}

static ct_efk_term is_hidden(ct_efk_lowering *l) {
    const ct_efk_term hidden = l->node->detail.hides ? at_other_levels(l) : ct_efk_number(0);
    const float farthest = l->node->depth_rules.max_distance;
    if (farthest <= 0 || farthest >= FLT_MAX / 2) return hidden;
    return ct_efk_either(
        &l->terms, hidden,
        CT_EFK_FILL(&l->terms, "distance > $", ct_efk_number(farthest * l->length)));
}

void ct_efk_lower_life(ct_efk_lowering *l, ct_element_def *element) {
    l->drawer = CT_EFK_ONCE;
    lower_births(l, element);
    lower_deaths(l, element);
    if (element->renderer.type != CT_RENDERER_NONE)
        element->hide_when = ct_efk_lowered(l, is_hidden(l));
    l->drawer = CT_EFK_BY_PARTICLE;
}

static int percent_of(float gain) {
    return (int)ct_clamp(roundf(100 * gain), 0, 100);
}

/* On a half circle before the camera, where every player pans it by its side. */
static const ct_transform_def *panned_place(ct_efk_lowering *l, const ct_efk_range *given) {
    const ct_efk_range range = {.min = {ct_clamp(given->min[0], -1, 1)},
                                .max = {ct_clamp(given->max[0], -1, 1)}};
    const ct_efk_term side = ct_efk_draw(l, &range, 0, PAN_RADIUS, ct_efk_new_draws(l, 1));
    const ct_efk_term ahead = CT_EFK_FILL(&l->terms, "sqrt($ - # * #)",
                                          ct_efk_number(PAN_RADIUS * PAN_RADIUS), side, side);
    ct_transform_def transform = ct_transform_default();
    transform.before_camera = true;
    transform.position = ct_efk_vector(l, (const ct_efk_term[]){side, ct_efk_number(0), ahead});
    return ct_efk_keep(&l->terms, &transform, 1, sizeof transform);
}

ct_element_def ct_efk_lower_sound(ct_efk_lowering *l) {
    const ct_efk_sound *given = &l->node->sound;
    ct_element_def element = ct_element_default();
    const ct_efk_term delay = ct_efk_whole(&l->terms, ct_efk_draw(l, &given->delay, 0, 1, 0));
    const ct_efk_term wait = ct_efk_sum(&l->terms, delay, ct_efk_number(1));
    element.spawn.count = ct_constant(1);
    element.spawn.wait_ms = ct_efk_lowered(l, ct_efk_scaled(&l->terms, wait, CT_EFK_FRAME_MS));
    element.life_ms = ct_constant(100); /* long enough to be heard at any step rate */
    element.on_fade = CT_FADE_CONTINUE;
    element.background = true;
    element.renderer = ct_renderer_default(CT_RENDERER_SOUND);
    element.renderer.sound.plays_out = true;
    ct_sound_def *sound = &element.renderer.sound.sound;
    sound->paths = ct_efk_keep(&l->terms, &given->path, 1, sizeof given->path);
    sound->path_count = 1;
    sound->volume_min = percent_of(given->volume.min[0]);
    sound->volume_max = percent_of(given->volume.max[0]);
    sound->pitch_min = ct_efk_tidy(12.0 * given->pitch.min[0]);
    sound->pitch_max = ct_efk_tidy(12.0 * given->pitch.max[0]);
    const bool pans = !given->is_positional && (given->pan.min[0] != 0 || given->pan.max[0] != 0);
    sound->flat = !given->is_positional && !pans;
    if (!pans) element.inherit.position = CT_INHERIT_AT_BIRTH;
    if (pans) {
        element.transform = panned_place(l, &given->pan);
        sound->min_distance = PAN_REACH, sound->max_distance = 2 * PAN_REACH;
    } else if (given->is_positional && given->distance > 0) {
        sound->min_distance = given->distance;
        sound->max_distance = ct_efk_tidy(SOUND_REACH * given->distance);
    }
    return element;
}
