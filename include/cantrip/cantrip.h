/* Cantrip: casts skills between animated characters, and says what to draw and play.
 *
 * This header brings in all of libcantrip, and the loader from libcantrip-assets. Start with
 * world.h, actor.h and cast.h; base.h has the conventions. The back ends (gl.h, openal.h), tools
 * (document.h) and addons (hooks.h, addon.h, mixin.h) are included by name.
 */
#ifndef CANTRIP_CANTRIP_H
#define CANTRIP_CANTRIP_H

#include "cantrip/action.h"
#include "cantrip/actor.h"
#include "cantrip/assets.h"
#include "cantrip/cast.h"
#include "cantrip/draw.h"
#include "cantrip/effect.h"
#include "cantrip/element_class.h"
#include "cantrip/event.h"
#include "cantrip/free_shot.h"
#include "cantrip/gizmo.h"
#include "cantrip/instance.h"
#include "cantrip/mesh.h"
#include "cantrip/motion.h"
#include "cantrip/profile.h"
#include "cantrip/recording.h"
#include "cantrip/rig.h"
#include "cantrip/scene.h"
#include "cantrip/skill.h"
#include "cantrip/snapshot.h"
#include "cantrip/sound.h"
#include "cantrip/world.h"

#endif
