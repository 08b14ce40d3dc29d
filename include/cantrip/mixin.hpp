/* Mixins and game hook points in C++17. Header only; the macros are those of mixin.h.
 *
 *     CT_WRAP(damage, "Game_Damage", int, (int base)) {
 *         Damage payload{0, 0, base, 0};
 *         cantrip::hooks::fire(payload, [](Damage &d) { d.result = CT_NEXT(damage)(d.base); });
 *         return payload.result;
 *     }
 *
 *     CT_ON_LOAD {
 *         cantrip::hooks::define<Damage>(damage);   // as a game hook point
 *         cantrip::mixin::add(other_wrap);          // as a raw mixin
 *     }
 */
#ifndef CANTRIP_MIXIN_HPP
#define CANTRIP_MIXIN_HPP

#include "cantrip/hooks.hpp"
#include "cantrip/mixin.h"

namespace cantrip {
namespace mixin {

/* See ct_mixin_add. The id is 0 if it was refused; the host logs why. */
CT_LOCAL inline ct_mixin add(const ct_mixin_def &def) {
    return ct_mixin_add(hooks::host(), &def, nullptr);
}

CT_LOCAL inline ct_mixin add(hooks::Priority priority, ct_mixin_def def) {
    def.priority = priority.value;
    return add(def);
}

CT_LOCAL inline bool remove(ct_mixin mixin) {
    return ct_mixin_remove(hooks::host(), mixin, nullptr) == CT_OK;
}

/* See ct_bindings_load. False, with the reason logged, if it fails. */
CT_LOCAL inline bool load_bindings(const char *path) {
    ct_error error{};
    if (ct_bindings_load(hooks::host(), path, &error) == CT_OK) return true;
    log("%s", error.message);
    return false;
}

} // namespace mixin

namespace hooks {

/* Defines a game hook point; see ct_game_point_define. NULL if it fails; the host logs why. */
template <class T> CT_LOCAL ct_point *define(const ct_mixin_def &wrap, ct_hot_def hot = {}) {
    ct_point_def def = describe<T>(hot);
    ct_point *point = nullptr;
    ct_game_point_define(host(), &def, &wrap, &point, nullptr);
    return point;
}

} // namespace hooks
} // namespace cantrip

#endif
