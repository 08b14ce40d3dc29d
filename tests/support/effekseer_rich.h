/* An effect and a model that use most of the format, in any version. */
#ifndef CT_TESTS_EFFEKSEER_RICH_H
#define CT_TESTS_EFFEKSEER_RICH_H

#include "support/effekseer_writer.h"

#define EFK_CHANNEL " 1 2 .5 -.5 3 10 5  3 1. 2. 4. "
#define EFK_MESH_TAIL " 0.*24 0*6 {1608- 0*3 0. 0.} 0. 0. {1608- 0.*13} "
#define EFK_VERTEX " 1. 2. 3.  0. 0. 1.  1. 0. 0.  0. 1. 0.  .25 .5 {6- .75 1.} {1- #01020304} "
#define EFK_MODEL_BODY " {2-2 1.} {5- 1.} 1 {5- 2 0 0} 3" EFK_VERTEX EFK_VERTEX EFK_VERTEX "1 2 1 0"

static const int EFK_VERSIONS[] = {1,    2,    3,    4,    5,    6,    7,    8,    9,
                                   10,   11,   12,   13,   14,   15,   1500, 1600, 1601,
                                   1602, 1603, 1604, 1605, 1606, 1607, 1608, 1610, 1701,
                                   1702, 1703, 1704, 1705, 1710, 1801, 1802, 1810};

/* Between them they use every block whose layout changes with the version. */
static const efk_node EFK_NODES[] = {
    {.type = EFK_SPRITE,
     .count = 7,
     .life = 20,
     .interval = 2,
     .delay = 3,
     .bindings = "{-1500 1} {1600- 5} 0 3",
     .steering = "4. 3. 20. 10.",
     .deaths = "{-1801 1 0 1} {1802- 13}",
     .triggers = "{-1801 b5 b1 b3 b2 b0} {1802- b1 b3 b0 b0 b2 b0 b0 b0}",
     .detail = "5 2",
     .position = "2 [{14- 0 -1 -1 -1} 1. 2. 3. 0.*3 4. 5. 6. 0.*3 {-1500 0. 0. 1.} {1600- 1 -1 -1 "
                 "7.*6 21 b0 b0 b1 b0 1 10 31 62}]",
     .forces = "{-1600 1} {1601- 4} 1 {1600- 5. 0.*6} {1601- 1} 9 4. {-1600 .5} 2 {1600- 2 1. 9. "
               "2. 3. 8. 4.} "
               "{1601- 0 1. 0.*6 0  0 1. 0.*6 0  8 1. 0.*6 0. -1. 0. 0}",
     .old_force = "1 [0. -1. 0.]",
     .rotation = "4 [0. 1. 0.*4 {-1607 2. 1. 4. 3. 0. 0. 1.} {1608- [-1*4 2. 1. 4. 3. 0 1 0 0]}]",
     .scale = "6 [{1600- 1}" EFK_CHANNEL "]",
     .birthplace = "1 3 8 2. 1. 0. 0. 6. 6. 2 {10- 1 .2 .1}",
     .depth_block = "1.5 1 0 {15- .5 90.} {13- 2 0} 0.",
     .kill_zone = "3 1 1. 2. 3. 4. 1",
     .texture = "1",
     .blend = "3",
     .fades = "1 4. 0. 0. 1. 2 6. 0. 1. 0.",
     .uv = "2 0. 0. .25 .5 3 4 2 1 5 2 {1600- 1}",
     .flip = "50",
     .color_binding = "2",
     .cutoff = "2 [-1*4 .2 .1 .9 .8 0 1 0 0] .1 #01020304 {-1605 3} {1606- 3.}",
     .rim = "1 2 #ffffffff #000000ff 2.",
     .soft = "1. {1604- 2. 3.}",
     .facing = "3",
     .color = "2 {4- b1 b0} #05060708 #01020304 {4- b1 b0} 0 0 0. 0. 1.",
     .sound = "1 0 1. .5 0. 0. 1 0. 0. 10. 4 2"},
    {.type = EFK_RING,
     .depth = 1,
     .uv = "3 1. 2. {8- 1. 2.} 3. 4. {8- 3. 4.} 5. 6. {8- 5. 6.}",
     .custom_data = "22 0.*11 53 0" EFK_CHANNEL EFK_CHANNEL EFK_CHANNEL EFK_CHANNEL,
     .shape = "1 {-2 2} 2 {15- 1 0. 0. 1 240. 225. 1 315. 300.} 12  2 90. 60. 90. 60. 0. 0. 1.  1 "
              "2.*12  2 1.*8 0. 0. 1.  0 .25  0 0 0 0 0 0 {-2 -1}"},
    {.type = EFK_RIBBON,
     .depth = 2,
     .position = "3 [{15- 1}" EFK_CHANNEL EFK_CHANNEL EFK_CHANNEL "]",
     .shape = "{-2 2} {15- 1 2 3 .25 .75} {1700- 1} 1 0 0  1 #ff0000ff #00ff00ff 0 {8- -.5 .5} "
              "{13- 4} {-2 0}"},
    {.type = EFK_TRACK,
     .depth = 1,
     .scale = "2147483646",
     .color = "4 1 .5 1. 0. 0. 2. 2 0. 0. 1. 1."},
    {.type = EFK_EMPTY, .birthplace = "0 2 {1602- 0} {-5 -1} {6- 0} 3 {1802- 1}"},
    {.type = EFK_MODEL,
     .shape =
         "{1602- 0} {7- 1.} {-5 -1} {6- 0} {-14 0} {12- 1} {-14 1} 1 0 0 {1600-1601 1 0 0 0 2.}",
     .material = "{-14 -1} {15- 7 {1600- 2.} -1 0 {1600- -1*5}}",
     .rim = "1 0 0 0 2."},
};

static inline efk_effect efk_rich_effect(int version) {
    return (efk_effect){.version = version,
                        .color_textures = "2 \"a.png\" \"..\\火\\🔥.png\"",
                        .normal_textures = "1 \"n.png\"",
                        .distortion_textures = "1 \"d.png\"",
                        .sounds = "1 \"s.wav\"",
                        .models = "1 \"m.efkmodel\"",
                        .materials = "1 \"m.efkmat\"",
                        .curves = "1 \"c.efkcurve\"",
                        .procedural_meshes = "2  0 0. 0. 4 4 {1608- 0.} 1 0. 0. 1" EFK_MESH_TAIL
                                             "1 0*10 3 0.*8 2" EFK_MESH_TAIL,
                        .inputs = "4 1. 2. 3. 4.",
                        .equations =
                            "1 [0 1 2 2  1 4096 4352 4612  0 0 1 1 0 2.5  3 2 1 0 0 4608 1]",
                        .magnification = 2,
                        .seed = "42",
                        .bounds = "1 5. 1. 2. 3.",
                        .detail_distances = "1. 2. 3.",
                        .nodes = EFK_NODES,
                        .node_count = (int)(sizeof EFK_NODES / sizeof *EFK_NODES)};
}

#endif
