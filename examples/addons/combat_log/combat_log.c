/* Shows after handlers, which only watch. */
#include <cantrip/addon.h>
#include <cantrip/points.h>

static const ct_host *log_host;

static void on_fire(const void *payload, const ct_outcome *outcome, void *user) {
    const ct_attack_fire_payload *fire = payload;
    (void)user;
    if (fire->at.replaying) return;
    log_host->log(log_host, "%5.0f ms  an attack %s; its damage is due in %d ms", fire->at.time_ms,
                  outcome->replaced ? "fizzles" : "fires", fire->damage_delay_ms);
}

static void on_hit(const void *payload, const ct_outcome *outcome, void *user) {
    const ct_shot_hit_payload *hit = payload;
    (void)user;
    if (hit->at.replaying) return;
    if (outcome->replaced) {
        log_host->log(log_host, "%5.0f ms  a shot is stopped by %s", hit->at.time_ms,
                      outcome->replaced_by);
    } else {
        log_host->log(log_host, "%5.0f ms  a shot hits %s at %.1f, %.1f, %.1f", hit->at.time_ms,
                      hit->target.id ? "its target" : "a place", hit->position.x, hit->position.y,
                      hit->position.z);
    }
}

static void on_damage(const void *payload, const ct_outcome *outcome, void *user) {
    const ct_attack_damage_payload *damage = payload;
    (void)user;
    if (damage->at.replaying || outcome->replaced || !damage->target.id) return;
    log_host->log(log_host, "%5.0f ms  the target takes %g damage%s", damage->at.time_ms,
                  damage->damage, damage->modifiers & CT_MODIFIER_CRITICAL ? ", critically" : "");
}

static bool load(const ct_host *host, ct_error *error) {
    static const ct_handler_def HANDLERS[] = {{CT_POINT_ATTACK_FIRE, .after = on_fire},
                                              {CT_POINT_SHOT_HIT, .after = on_hit},
                                              {CT_POINT_ATTACK_DAMAGE, .after = on_damage}};
    log_host = host;
    for (size_t i = 0; i < sizeof HANDLERS / sizeof *HANDLERS; i++) {
        if (!host->subscribe(host, &HANDLERS[i], error).id) return false;
    }
    return true;
}

CT_ADDON(.load = load)
