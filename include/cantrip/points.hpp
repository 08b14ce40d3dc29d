/* The runtime's points as payloads for hooks.hpp:
 *
 *     cantrip::hooks::before<cantrip::ShotHit>([](cantrip::ShotHit &hit) { hit.position.y = 0; });
 */
#ifndef CANTRIP_POINTS_HPP
#define CANTRIP_POINTS_HPP

#include "cantrip/hooks.hpp"
#include "cantrip/points.h"

namespace cantrip {

using AttackFire = ct_attack_fire_payload;
using AttackDamage = ct_attack_damage_payload;
using ShotLaunch = ct_shot_launch_payload;
using ShotHit = ct_shot_hit_payload;
using AnchorResolve = ct_anchor_resolve_payload;
using EffectStart = ct_effect_start_payload;
using SoundPlay = ct_sound_play_payload;
struct SkillLookup : ct_lookup_payload {};
struct AssetPath : ct_lookup_payload {};

/* NULL if the host offers no such table. Each searches, so keep the result. */
CT_LOCAL inline const ct_runtime *runtime() {
    const ct_host *host = hooks::host();
    return static_cast<const ct_runtime *>(host->find_offer(host, CT_OFFER_RUNTIME, 1, 0));
}

CT_LOCAL inline const ct_asset_access *assets() {
    const ct_host *host = hooks::host();
    return static_cast<const ct_asset_access *>(host->find_offer(host, CT_OFFER_ASSETS, 1, 0));
}

/* Lets files name the class, which must last as long as the library. */
CT_LOCAL inline bool offer(const ct_motion_class *motion) {
    ct_offer offered{CT_OFFER_MOTION, 1, motion};
    return hooks::host()->offer(hooks::host(), &offered, nullptr) == CT_OK;
}

CT_LOCAL inline bool offer(const ct_element_class *element) {
    ct_offer offered{CT_OFFER_ELEMENT, 1, element};
    return hooks::host()->offer(hooks::host(), &offered, nullptr) == CT_OK;
}

} // namespace cantrip

CT_C_PAYLOAD(cantrip::AttackFire, CT_POINT_ATTACK_FIRE);
CT_C_PAYLOAD(cantrip::AttackDamage, CT_POINT_ATTACK_DAMAGE);
CT_C_PAYLOAD(cantrip::ShotLaunch, CT_POINT_SHOT_LAUNCH);
CT_C_PAYLOAD(cantrip::ShotHit, CT_POINT_SHOT_HIT);
CT_C_PAYLOAD(cantrip::AnchorResolve, CT_POINT_ANCHOR_RESOLVE);
CT_C_PAYLOAD(cantrip::EffectStart, CT_POINT_EFFECT_START);
CT_C_PAYLOAD(cantrip::SoundPlay, CT_POINT_SOUND_PLAY);
CT_C_PAYLOAD(cantrip::SkillLookup, CT_POINT_SKILL_LOOKUP);
CT_C_PAYLOAD(cantrip::AssetPath, CT_POINT_ASSET_PATH);

#endif
