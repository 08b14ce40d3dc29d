/* Shows before handlers, and a hot point. */
#include <cantrip/points.hpp>

#include <string_view>

using cantrip::hooks::before;

CT_ON_LOAD {
    before<cantrip::EffectStart>([](cantrip::EffectStart &start) {
        start.tint = {90, 255, 110, start.tint.a};
        start.scale *= 1.2f;
    });

    before<cantrip::SoundPlay>([](cantrip::SoundPlay &sound) { sound.pitch *= 0.8f; });

    // This runs once for each file in the mounts, not for each reference to one.
    before<cantrip::AssetPath>([](cantrip::AssetPath &path) {
        constexpr std::string_view FIRE = "sfx/starter/fire_";
        if (std::string_view(path.asked).substr(0, FIRE.size()) != FIRE) return;
        std::snprintf(path.result, sizeof path.result, "sfx/starter/poison_%s",
                      path.asked + FIRE.size());
    });
}

CT_ADDON()
