/* Effects of format 2, for the rows that upgraded samples and those in tests/samples leave hidden.
 */
#ifndef CT_TESTS_FORMATS_KEY_SAMPLES_2_H
#define CT_TESTS_FORMATS_KEY_SAMPLES_2_H

#define EFFECT_2(keys, element) "{'format': 2, " keys "'elements': [" element "]}"
/* The ring after it shows its layer. */
#define SHOWN_AS(renderer, material)                                                               \
    EFFECT_2(                                                                                      \
        "",                                                                                        \
        "{'position': [1, 0.5, 0], 'size': 2, 'speed': 1, 'roll_speed': 1, 'renderer': {" renderer \
        "}, 'material': {" material "}}, {'renderer': {'type': 'ring', 'sectors': 3}, "            \
        "'material': {'texture': 'z.png', 'layer': 1}}")
#define FRAMES "'flipbook': {'columns': 2, 'rows': 3, 'frame_ms': 30}"
#define SCROLLING "'tiled': true, 'scroll_u': 0.7"
#define DISTORTING "'distort': true, 'distortion': {'unit': 'size'}"
#define PAINTED(type)                                                                              \
    SHOWN_AS("'type': '" type "'", FRAMES), SHOWN_AS("'type': '" type "'", SCROLLING)
#define BENDING(type) PAINTED(type), SHOWN_AS("'type': '" type "'", DISTORTING)
#define CELLS "'sheet': {'columns': 2, 'rows': 2, 'frame_ms': 30, 'first': 1}"
#define MAP(more) "{'texture': 'm.png', 'uv': {'width': 0.5, 'scroll_x': 1, " CELLS "}" more "}"
#define EDGE ", 'edge': {'width': 0.1}"
#define FEATURES                                                                                   \
    "'texture': 't.png', 'uv': {'scroll_x': 1, " CELLS                                             \
    "}, 'warp': " MAP("") ", 'mask': " MAP("") ", 'second': " MAP(                                 \
        ", 'mask': " MAP("") ", 'warp': " MAP(                                                     \
            "")) ", 'dissolve': " MAP(EDGE) ", 'gradient_map': ['#000000', '#ff8000'], 'lit': "    \
                                            "true, 'normal': 'n.png', 'rim': {}, "                 \
                                            "'soft_edge': true, 'near_fade_length': 1, 'cutoff': " \
                                            "{'threshold': 0.3" EDGE "}"

#define TICKING(element) EFFECT_2("'tick_rate': 30, ", element)
#define XYZ "{'x': 0.3, 'y': [0.4, 0.5], 'z': 0.6}"
#define MOVED(transform) "{'renderer': 'quad', 'transform': {" transform "}}"
#define FORCED(force)                                                                              \
    TICKING(MOVED("'position': {'x': '1 + age', 'y': 0.5}, 'forces': [{" force "}]"))
#define FALLOFF(type) "'falloff': {'type': '" type "', 'max_side': 2, 'side_power': 1}"
#define TRIANGLE                                                                                   \
    "'mesh': {'frames': [{'vertices': [{'normal': [0, 0, 1], 'tangent': [0, 1, 0], 'binormal': "   \
    "[1, 0, 0]}, {'position': [1, 0, 0]}, {'position': [0, 1, 0]}], 'indices': [0, 1, 2]}]}"
#define ON_MESH(more)                                                                              \
    "{'spawn': {'burst': 4}, 'renderer': 'quad', 'transform': {'position': {'z': 1}, "             \
    "'birthplace': {" more "}}}"
#define FAMILY(child)                                                                              \
    EFFECT_2(                                                                                      \
        "",                                                                                        \
        "{'life_ms': 600, 'size': '1 + age', 'color': {'gradient': ['#ff0000', '#00ff0080']}, "    \
        "'transform': {'position': {'x': 'age'}}, 'children': [{" child "}]}")
#define PLACED_AS(renderer, material)                                                              \
    EFFECT_2(                                                                                      \
        "",                                                                                        \
        "{'spawn': {'burst': 3}, 'position': [1, 0.5, 0], 'speed': [1, 2], 'size': 2, 'roll': 1, " \
        "'roll_speed': 1, 'alpha': 0.9, 'renderer': {" renderer "}, 'material': {" material        \
        "}}, {'material': {'texture': 'z.png', 'layer': 1}}")
#define SHAPED(renderer, more)                                                                     \
    PLACED_AS(renderer more, FRAMES ", 'blend': 'normal'"), PLACED_AS(renderer, SCROLLING)
#define NEARER ", 'depth_offset': 0.5"

static const char *const FORMAT_2_SAMPLES[] = {
    FAMILY("'spawn': {'rate': 20, 'burst': 2, 'delay_ms': 90, 'duration_ms': 900}, 'speed': 1, "
           "'alpha': 0.9, "
           "'renderer': 'quad', 'inherit': {'color': 'always', 'alpha': 'always'}, 'life_ms': 300, "
           "'children': [{'life_ms': 100, 'alpha': 0.9, 'inherit': {'color': 'always'}}]"),
    FAMILY("'spawn': {'count': 9, 'wait_ms': 100, 'interval_ms': 60, 'start_when': 'age > 0.1', "
           "'stop_when': 'age > 0.5', 'skip_when': 'age < 0.3'}, 'end_when': 'age > 0.5', "
           "'hide_when': 'age < 0.1', 'linger_ms': 100"),
    EFFECT_2("",
             "{'renderer': 'none', 'alpha': 0.5, 'children': [{'inherit': {'color': 'birth'}}]}"),
    FAMILY("'spawn': {'count': 30, 'interval_ms': 30}, 'inherit': {'scale': 'birth'}"),
    FAMILY("'spawn': {'count': 9, 'burst': 2, 'burst_when': 'age > 0.3'}"),
    EFFECT_2("'parameters': {'go': 1}, 'triggers': ['go'], 'ordered': true, ",
             "{'size': '1 + go', 'draw_order': 1, 'material': {'texture': 'a.png'}, 'inherit': "
             "{'scale': 'birth'}}, "
             "{'life_ms': 'endless', 'alpha': 0.5, 'material': {'blend': 'normal'}}"),
    EFFECT_2("", "{'life_ms': 3000, 'ends_with_children': true, 'children': [{'alpha': 0.5, "
                 "'life_ms': 200}]}"),
    EFFECT_2(
        "",
        "{'color': {'channels': [100, 200, '255 * life', 255], 'times': ['#ff0000', '#80ffff']}, "
        "'size': {'expression': 'curve(life)', 'curve': [1, 2]}}"),
    EFFECT_2("", MOVED("'birthplace': {'position': " XYZ ", 'rotation': " XYZ ", 'offset': " XYZ
                       "}, 'position': " XYZ ", 'rotation': " XYZ ", 'axis': " XYZ ", 'angle': 1")),
    EFFECT_2("", MOVED("'birthplace': {'x_axis': " XYZ ", 'turns': true}")),
    EFFECT_2("", MOVED("'before_camera': true, 'position': {'z': 3}")),
    EFFECT_2("", ON_MESH(TRIANGLE ", 'turns': true")),
    EFFECT_2("", ON_MESH("'model': 'starter/rock.glb', 'on_mesh': 'each_vertex'")),
    TICKING(MOVED("'position': {'x': 1}, 'steering': {'speed': 2, 'velocity': " XYZ "}")),
    FORCED("'type': 'accelerate', " FALLOFF("tube")),
    FORCED("'type': 'push', " FALLOFF("cone")),
    FORCED("'type': 'drag', 'falloff': 'sphere'"),
    FORCED("'type': 'accelerate'"),
    FORCED("'type': 'vortex'"),
    FORCED("'type': 'noise'"),
    FORCED("'type': 'attract', 'in_world': true, 'near_range': 0.5, 'far_range': 9"),
    PLACED_AS("'type': 'quad', 'facing': 'rolled', 'depth_offset': 0.5",
              FRAMES ", 'blend': 'normal'"),
    PLACED_AS("'type': 'quad'", SCROLLING),
    PLACED_AS("'type': 'sprite', 'align': 'fixed'", FRAMES),
    PLACED_AS("'type': 'sprite', 'align': 'fixed'", SCROLLING),
    PLACED_AS("'type': 'sprite'", ""),
    SHOWN_AS("'type': 'sprite'", FEATURES),
    SHOWN_AS("'type': 'sprite'", "'refract': true, 'refraction': 1"),
    EFFECT_2(
        "'cull': true, 'bounds': {'min': [-1, -1, -1], 'max': [1, 1, 1]}, ",
        "{'spawn': {'rate': 25}, 'shape': {'angle': 0.5}, 'position': [1, 0, 0], 'speed': 2, "
        "'size': 2, 'color': '#ff804080', 'material': {'blend': 'normal'}, "
        "'renderer': {'type': 'sprite', 'align': 'fixed'}, 'children': [{'spawn': {'rate': 9}}]}"),
    PAINTED("ring"),
    BENDING("sprite"),
    BENDING("cross"),
    BENDING("decal"),
    BENDING("grid"),
    BENDING("trail"),
    PAINTED("bowl"),
    EFFECT_2("", "{'speed': 1, 'renderer': 'zigzag'}, {'speed': 1, 'renderer': {'type': 'zigzag', "
                 "'offset': [1, 0, 0]}}, {'material': {'layer': 1}}"),
    PAINTED("lightning"),
    PAINTED("bolt"),
    SHOWN_AS("'type': 'lightning', 'noise': {'wavelength': 16}", ""),
    EFFECT_2("", "{'modules': [{'type': 'keyframes', 'keys': [{'duration_ms': 300}, {'size': 2, "
                 "'duration_ms': 300}]}]}"),
    SHOWN_AS("'type': 'custom', 'class': 'own'", ""),
    EFFECT_2("", "{'renderer': {'type': 'light', 'light_type': 'directional'}}"),
    EFFECT_2("", "{'renderer': {'type': 'light', 'offset': [1, 0, 0]}}, "
                 "{'renderer': {'type': 'shake', 'offset': [1, 0, 0]}}, "
                 "{'renderer': {'type': 'sound', 'paths': ['a.ogg'], 'offset': [1, 0, 0]}}"),
    EFFECT_2("", "{'spawn': {'burst': 2}, 'speed': 1, 'position': [1, 0, 0], "
                 "'renderer': {'type': 'sprite', 'align': 'fixed'}, 'modules': ["
                 "{'type': 'move', 'speed': 1, 'acceleration': 2}, "
                 "{'type': 'roll', 'speed': 1, 'acceleration': 2}, "
                 "{'type': 'radial', 'speed': 1, 'acceleration': 2}, "
                 "{'type': 'orbit', 'acceleration': 2, 'turns': true, 'axis': [0, 0.5, 0]}]}"),
    EFFECT_2("", "{'name': 'lead'}, {'position': [1, 0, 0], 'roll': 1, 'renderer': 'light', "
                 "'modules': [{'type': 'follow', 'leader': 'lead', 'keeps_offset': true}]}"),
};

/* Tried last, so that their other rows use up no tries. */
static const char *const SHAPE_SAMPLES[] = {
    SHAPED("'type': 'disc'", NEARER),
    SHAPED("'type': 'ribbon'", ", 'mapping': 'by_segment', 'repeat_start': 0.2, 'repeat_end': 0.9"),
    SHAPED("'type': 'track'", ", 'mapping': 'by_length'"),
    SHAPED("'type': 'mesh', 'primitive': 'cone'", NEARER),
    PLACED_AS("'type': 'mesh', " TRIANGLE, "'lit': true"),
};

/* What the test's playing cannot show, as all or part of the name of a use. */
static const char *const SUBTLE_ROWS[] = {
    "flipbook.restarts",                /* needs a loop of keyframes, with each renderer */
    "decal:material.distortion.width",  /* needs the decal to be draped */
    "decal:material.distortion.height", /* likewise */
    "follow:lingers",                   /* needs a leader that sleeps before its follower dies */
    "keyframes:sleeps_at_end",          /* needs a sound that outlasts the keyframes */
    "keyframes:whole_steps",            /* needs a loop's delay to end within a step */
    "spawn.may_miss_last",              /* needs a birth that is due just as the rate ends */
    "spawn.resumes_on_loop",            /* needs a fade and then a loop */
    "renderer.misses_short_loops",      /* needs a step that is longer than a loop */
    "renderer.plays_out",               /* needs a sound that outlasts its particle */
    "renderer.real_time",               /* needs a slowed effect and short steps */
    "renderer.shears",                  /* needs a sharp turn within a step */
    "whole_milliseconds",               /* needs a step with a fraction */
    "model:renderer.source",            /* only a game that draws models itself reads it */
};

#endif
