/* Files in which each row of the tables occurs, with values that let the others show. The reader
 * takes single quotes, which keeps these readable. */
#ifndef CT_TESTS_FORMATS_KEY_SAMPLES_H
#define CT_TESTS_FORMATS_KEY_SAMPLES_H

/* The second element is the one that is varied. Sprites before and after it show its layer. */
#define AMONG(element)                                                                             \
    "{'elements': [{'type': 'sprite', 'name': 'lead', 'layer': 2, 'position': [0, 1, "             \
    "0]}, " element ", "                                                                           \
    "{'type': 'sprite', 'texture': 'z.png', 'layer': 1}]}"
#define TIMED "'position': [0.2, 0.3, 0.1], 'duration_ms': 500, 'repeats': 3, 'repeat_delay_ms': 80"
#define SHEET "'sheet_rows': 2, 'sheet_columns': 3, 'sheet_interval_ms': 90"
#define ELEMENT(type, keys) AMONG("{'type': '" type "', " TIMED ", " keys "}")
#define STREAM "'rate': 30, 'life_ms': 300, 'speed': 2, 'angle': 0.4, 'gravity': 1"
#define NOISE "'noise': {'table_size': 4, 'amplitude': 9}"
#define CURVE "{'type': 'curve', 'points': [[0, 0, 0], [1, 1, 0], [2, 0, 1]]}"
#define VERTICES(x)                                                                                \
    "'vertices': [{'position': [0, 0, 0]}, {'position': [" x                                       \
    ", 0, 0]}, {'position': [0, 1, 0]}, {'position': [1, 1, 1]}]"
#define GRID "'columns': 2, 'rows': 2, " VERTICES("1")
#define TRACKS "'tracks': [{'name': 'a', 'channels': [{'keys': [{'time_ms': 5}]}]}]"
#define SOUND_KEYS "'paths': ['a.ogg', 'b.ogg'], 'event': 'a/b', 'event_distances': true"
#define CONTROLLED(controller)                                                                     \
    AMONG("{'type': 'decal', 'duration_ms': 900, 'position': [1, 0.5, 0], 'color': '#80808080', "  \
          "'controllers': [" controller "]}")
#define DUMMY(type, keys)                                                                          \
    AMONG("{'type': '" type "', 'name': 'copy', 'is_dummy': true, " keys                           \
          "}, {'type': 'point_emitter', 'dummy': 'copy', " STREAM "}")

static const char *const ELEMENT_SAMPLES[] = {
    ELEMENT("decal", SHEET ", 'scale': 2, 'tilt_to_ground': true, " TRACKS
                           ", 'shader': {'samplers': [{}], " TRACKS
                           "}, 'old_shader': {'constants': [{'steps': [{}]}]}"),
    ELEMENT("decal", "'project': true"),
    ELEMENT("sprite", "'scale': 2, 'tiled': true, 'scroll_u': 0.7"),
    ELEMENT("sprite", "'scale': 2, 'follow': 'lead'"),
    ELEMENT("billboard", SHEET),
    ELEMENT("trail", "'mode': 'spline'"),
    ELEMENT("extended_trail", "'shrink_ms': 300"),
    ELEMENT("ribbon", "'rest_speed': 0.001, 'sink': 0.01, 'sink_noise': 0.5, 'sink_frequency': 3, "
                      "'sway': 0.2, 'sway_frequency': 4, 'sway_x': true"),
    AMONG("{'type': 'point_emitter', " STREAM ", " SHEET
          ", 'color': ['#ff0000', '#00ff80'], 'scale': [2, 3], 'towed': true, 'scale_over_life': "
          "[1, 2], 'color_over_life': ['#ffffff', '#ff0000'], 'affectors': [{'type': 'roll', "
          "'speed': 2}], 'key_points': [{'position': [1, 1, 0], 'scale': 2}]}"),
#define EMITTER(type, keys)                                                                        \
    AMONG("{'type': '" type "', " STREAM ", 'scale': 2, 'key_points': [{'position': [1, 1, 0], "   \
          "'scale': 2, 'duration_ms': 700}], " keys "}")
    EMITTER("box_emitter", "'in_space': true, 'local': true"),
    EMITTER("box_emitter", "'in_space': true, 'along_motion': true, 'stretch_ms': 50"),
    EMITTER("ellipsoid_emitter", "'regular': true, 'steps_around': 3, 'steps_along': 3"),
    EMITTER("cylinder_emitter",
            "'regular': true, 'steps_around': 3, 'steps_along': 3, 'in_space': true"),
    EMITTER("curve_emitter",
            "'regular': true, 'radius': 0.2, 'path': {'controllers': [" CURVE "]}"),
    EMITTER("mesh_emitter", "'in_space': true, 'mesh': {'use_normal': true, 'triangles': [[0, 0, "
                            "0], [1, 0, 0], [0, 1, 1]]}"),
    EMITTER("mesh_emitter", "'mesh': {'path': '../../models/starter/mage.glb'}"),
    EMITTER("skeleton_emitter", SHEET ", 'own_sheet': true"),
    AMONG("{'type': 'point_emitter', 'dummy': 'copy', " STREAM
          ", 'position': [1, 1, 0]}, {'type': 'ring', 'name': 'copy', 'sectors': 3}"),
    EMITTER("point_emitter", "'surface': true, 'affectors': [{'type': 'color_ramp', 'color_steps': "
                             "[{'color': '#ff0000', 'span_ms': 300}]}, {'type': 'scale_ramp', "
                             "'scale_steps': [{'scale': 2, 'span_ms': 300}]}]"),
    DUMMY("ring", "'sectors': 3, 'position': [1, 0, 0]"),
    DUMMY("trail", "'life_ms': 100"),
    DUMMY("container", "'effect': 'marker.effect.json'"),
    ELEMENT("light", "'light_type': 'spot'"),
    ELEMENT("light", "'light_type': 'point'"),
    ELEMENT("ring", "'scale': 2, 'sectors': 5"),
    ELEMENT("lightning", "'segments': 6"),
    ELEMENT("lightning", "'segments': 6, 'wave': true, 'amplitude_curve': {'values': [0.1, 0.5], "
                         "'spans_ms': [300]}"),
    ELEMENT("extended_lightning", "'segments': 12, 'point_life_ms': 350, 'use_normal': true, "
                                  "'normal': [0, 1, 0], 'controllers': [" CURVE "]"),
    ELEMENT("bolt", "'strokes': 3, 'branches': 2"),
    ELEMENT("lightning_trail", "'life_ms': 200"),
    ELEMENT("paraboloid", "'height': 0.2"),
    ELEMENT("grid_decal", "'scale': 2, 'tilt_to_ground': true, " GRID),
    ELEMENT("grid_sprite",
            GRID ", 'keys': [{" VERTICES("2") "}, {'time_ms': 300, " VERTICES("3") "}]"),
    ELEMENT("container", "'effect': 'marker.effect.json', 'color': '#ff8040'"),
    ELEMENT("sound", SOUND_KEYS),
    ELEMENT("model", "'path': 'starter/arrow.glb'"),
    AMONG("{'type': 'model', 'path': '../../models/starter/mage.glb', 'action': 'cast'}"),
    ELEMENT("character_model", "'path': 'models/armed.rig.json', 'action': 'cast'"),
    ELEMENT("model_proxy", "'with_children': true"),
    ELEMENT("physics_particles", "'affectors': [{'type': 'roll', 'speed': 2}]"),
    ELEMENT("physics_points", "'fade': true"),
    ELEMENT("custom", "'class': 'own', 'settings': {'size': 2}"),
    AMONG("{'type': 'decal', 'key_points': [{'mode': 'blend', 'duration_ms': 200}, {'duration_ms': "
          "200, 'scale': 2}, {'duration_ms': 200}, {'mode': 'blend_no_rotation', 'duration_ms': "
          "200}, {'position': [1, 0, 0]}, {'controllers': [{'type': 'roll', 'speed': 1}]}]}"),
    CONTROLLED("{'type': 'move', 'speed': 1}, {'type': 'roll', 'speed': 1}, {'type': 'spin', "
               "'speed': 1}, {'type': 'orbit', 'speed': 1}, {'type': 'radial', 'speed': 1}"),
    CONTROLLED("{'type': 'color_rate', 'color_rate': [90, 90, 90, 90]}, {'type': 'scale_rate', "
               "'scale_rate': 1, 'scale_min': 1.2, 'scale_max': 1.5}, " CURVE),
    CONTROLLED("{'type': 'color_noise', " NOISE
               ", 'color': '#80808080'}, {'type': 'scale_noise', " NOISE "}, {'type': 'noise'}"),
    CONTROLLED("{'type': 'color_ramp', 'color_steps': [{'color': '#ff000080', 'span_ms': 400}]}, "
               "{'type': 'scale_ramp', 'scale_steps': [{'scale': 2, 'span_ms': 400}]}"),
};

#define EFFECT(keys)                                                                               \
    "{" keys ", 'elements': [{'type': 'point_emitter', 'rate': 900, 'life_ms': 900, 'blend': "     \
    "'normal'}, {'type': 'trail'}], 'speed': 1.01}"
#define SKILL(motion, keys)                                                                        \
    "{'fly': {'effect': 'marker.effect.json', 'fade_out': true, 'from': {'hook': 'HH_righthand', " \
    "'offset': [0, 0.2, 0]}, 'to': {'hook': 'tip', 'hanger': 'weapon', 'in_child': true}}, "       \
    "'hit': {'effect': 'marker.effect.json', 'endless_limit_ms': 300, 'relative_scale': true, "    \
    "'at': {'hook': 'HH_head'}}, 'flight_ms': 1500, 'motion': " motion keys "}"
#define CLUSTER ", 'cluster': {'count': 2, 'interval_ms': 150}"
#define AREA ", 'area': {'enabled': true, 'half_extents': [1, 1, 1]}"
#define ATT(keys) ", 'angelica': {'att': {" keys "}}"
#define FREE(shot, keys)                                                                           \
    "{'kind': 'skill', 'fly': {'effect': 'marker.effect.json', 'from': 'HH_righthand', 'to': "     \
    "'HH_head'}, 'shot': {" shot "}" keys "}"
#define MOTION(motion, keys) "{'flight_ms': 1500, 'motion': " motion keys "}"

static const char *const FILE_SAMPLES[] = {
    EFFECT("'fade_by_distance': true, 'cull': true, 'bounds': {'min': [-0.1, -3, -0.1], 'max': "
           "[0.1, 3, 0.1]}, 'shake': {'direction': 'random', 'damping': 'linear', 'controller': "
           "{'end_ms': 900, " NOISE "}}"),
    EFFECT("'screen_space': true, 'shake': {'direction': 'vertical', 'period_ms': 200}"),
    SKILL("'linear'",
          CLUSTER AREA ", 'chain': true, 'angelica': {'att': {'from_hooks': {'others': ['a']}}}"),
    MOTION("'parabolic'", AREA),
    MOTION("'missile'", ""),
    MOTION("{'type': 'meteoric', 'radius': 1}", CLUSTER),
    MOTION("{'type': 'helix', 'radius': 1}", ""),
    MOTION("'curved'", ""),
    MOTION("'accelerated'", ", 'hit': {'at': {'hook': 'tip', 'search_children': true}}"),
    MOTION("{'type': 'on_target', 'radius': 1, 'scatter_single': true}", ""),
    MOTION("'link'", CLUSTER ", 'fly': 'marker.effect.json'"),
    MOTION("{'type': 'random', 'walk_speed': 4}", AREA),
    MOTION("'att_meteoric'", CLUSTER ATT("'meteoric': {'radius': 1, 'x_offset': 1}")),
    MOTION("'att_parabolic'",
           CLUSTER ATT("'parabolic': {'proportional_amplitude': 0.3, 'average': 1}")),
    MOTION("'att_parabolic'", CLUSTER ATT("'parabolic': {'fix_amplitude': 1, 'group': 1}")),
    MOTION("'att_missile'",
           CLUSTER ATT("'missile': {'curve_ms': 200, 'curve_stay_ms': 300, 'stay_amplitude': 1, "
                       "'stay_angle_speed': 1, 'average': 1}")),
    FREE(
        "'type': 'projectile', 'damage': 1, 'radius': 1, 'speed': 8, 'turn_rate': 1, 'spread': 0.2",
        CLUSTER ", 'hold': {'type': 'charge', 'effect': 'marker.effect.json', 'max_ms': 600}"),
    FREE("'type': 'projectile', 'gravity': 30, 'bounces': 3, 'speed': 8, 'affects': 'nobody'",
         ", 'triggers': [{'on': 'interval', 'effect': 'marker.effect.json', 'damage': 1, 'cast': "
         "'fireball.skill.json'}]"),
    FREE("'type': 'beam', 'damage': 1, 'radius': 1, 'life_ms': 500", ""),
    FREE("'type': 'area', 'radius': 7, 'angle': 1, 'life_ms': 500", ""),
    FREE("'type': 'area', 'center': 'aim', 'range': 4", ", 'hold': 'channel'"),
    MOTION("{'type': 'custom', 'class': 'own', 'settings': {'height': 2}}", ""),
    "{'kind': 'rig', 'model': 'starter/mage.glb', 'clip_files': ['starter/mage.glb'], "
    "'hidden_meshes': ['staff_crystal'],"
    " 'joints': [{'name': 'extra', 'parent': 'head'}], 'hooks': [{'name': 'grip', 'joint': "
    "'left_hand'}],"
    " 'sockets': [{'name': 'halo', 'joint': 'head'}],"
    " 'children': [{'hanger': 'weapon', 'model': 'wand.rig.json', 'hook': 'grip', 'grip': 'butt'}],"
    " 'drivers': [{'joint': 'head', 'source': 'right_hand', 'position': [0, 0.1, 0]}],"
    " 'snaps': [{'joint': 'staff', 'target': 'head', 'clip': 'cast'}],"
    " 'chains': [{'root': 'cape0', 'tip': 'cape4', 'colliders': [{'joint': 'hips', 'end_joint': "
    "'chest', 'radius': 0.3}]}],"
    " 'hitboxes': [{'name': 'torso', 'joint': 'hips', 'end_joint': 'chest', 'radius': 0.3}],"
    " 'layers': [{'joints': ['chest']}], 'bounds': {'max': [1, 2, 1]},"
    " 'actions': [{'name': 'act', 'parts': [{'clip': 'cast', 'loops': 2}], 'ranks': [{'layer': 1, "
    "'rank': 1}]}]}",
    "{'kind': 'rig', 'model': 'armed.rig.json', 'idle_effects': [{'type': 'effect', 'effect': "
    "'marker.effect.json'}],"
    " 'actions': [{'name': 'act', 'parts': [{'clip': 'cast', 'loops': 2}], 'cues': ["
    "  {'type': 'effect', 'effect': 'marker.effect.json', 'span_ms': 300, 'feeds': [{'element': "
    "'arc', 'hook': 'HH_head', 'parameter': 'end'}]},"
    "  {'type': 'child_action', 'action': 'flare', 'swing': [{}, {'position': [0, 1, 0]}]},"
    "  {'type': 'attack', 'start_ms': 600, 'skill': 'fireball.skill.json'}, {'type': 'signal', "
    "'start_ms': 100}]}]}",
    "{'kind': 'rig', 'model': 'armed.rig.json', 'actions': [{'name': 'act', 'parts': [{'clip': "
    "'cast', 'loops': 2}], 'cues': [{'type': 'sound', 'span_ms': 300, 'sound': {" SOUND_KEYS
    "}}]}]}",
    "{'kind': 'rig', 'model': 'armed.rig.json', 'actions': [{'name': 'act', 'parts': [{'clip': "
    "'cast', 'loops': 2}], 'cues': [{'type': 'tint', 'tints': [{'color': [1, 0.5, 0.2]}, {'at_ms': "
    "900, 'color': [0.2, 0.5, 0.7], 'alpha': 0.5}]},"
    "{'type': 'resize', 'joint': 'chest', 'span_ms': 600, 'sizes': [{}, {'at_ms': 500, 'size': "
    "2}]}, {'type': 'event', 'name': 'step'}]}]}",
    "{'kind': 'scene', 'actors': [{'name': 'a', 'model': 'armed.rig.json', 'action': 'idle'},"
    " {'name': 'b', 'model': 'armed.rig.json', 'position': [0, 0, 4], 'faces': 'a'}], 'timeline': ["
    " {'type': 'cast', 'actor': 'a', 'target': 'b', 'skill': 'fireball'}, {'type': 'cast', "
    "'actor': 'b', 'skill': 'fireball', 'action': 'cast'},"
    " {'type': 'effect', 'actor': 'a', 'effect': 'marker', 'anchor': {'hook': 'HH_righthand'}}, "
    "{'type': 'effect', 'effect': 'marker'},"
    " {'type': 'action', 'at_ms': 900, 'actor': 'a', 'action': 'cast'}, {'type': 'move', 'at_ms': "
    "1500, 'actor': 'b', 'span_ms': 500, 'action': 'cast'},"
    " {'type': 'remove', 'at_ms': 3000, 'actor': 'b'}]}",
    "{'kind': 'bank', 'events': [{'name': 'a', 'paths': ['a.ogg']}]}",
};

#endif
