// Cantrip's materials, for GLSL ES 3.00 or GLSL 3.30, and for HLSL if CT_HLSL is defined.
// docs/engine.md says how to use it, and examples/own_renderer is a whole program that does.
//
// Before including it, define:
//   CT_FEATURES   ct_shader_setup.features, as a constant or as a uniform int
//   CT_VERTEX or CT_FRAGMENT, the stage; in HLSL, both
// A fragment shader that shows distortion also defines CT_HAS_PICTURE, and these functions:
//   vec2 ct_project(vec3 position)    where it is seen, from -1 to 1 across and up
//   vec3 ct_read_picture(vec2 shift)  what has been drawn, this far from the pixel, in shares of
//                                     the picture across and up
//
// All colours are sRGB-encoded numbers, used as they are. A host that has to blend in linear light
// defines CT_LINEAR_OUTPUT; each colour is then decoded before it is weighed by its alpha.

#ifdef CT_HLSL
#define vec2 float2
#define vec3 float3
#define vec4 float4
#define mix lerp
#define dFdx ddx
#define dFdy ddy
#define CT_ANGLE atan2
#define CT_MAP(name) Texture2D name; SamplerState sampler##name
#define CT_MAP_PARAMETER Texture2D map, SamplerState samplermap
#define CT_USE(name) name, sampler##name
#define CT_READ(at) map.Sample(samplermap, at)
#define CT_READ_GRADED(at, dx, dy) map.SampleGrad(samplermap, at, dx, dy)
#define CT_TABLE(name) Texture2D<float4> name
#define CT_FETCH(name, index) name.Load(int3((index) & 2047, (index) >> 11, 0))
#else
#define CT_ANGLE atan
#define CT_MAP(name) uniform sampler2D name
#define CT_MAP_PARAMETER sampler2D map
#define CT_USE(name) name
#define CT_READ(at) texture(map, at)
#define CT_READ_GRADED(at, dx, dy) textureGrad(map, at, dx, dy)
#define CT_TABLE(name) uniform highp sampler2D name
#define CT_FETCH(name, index) texelFetch(name, ivec2((index) & 2047, (index) >> 11), 0)
#endif

// As in shading.h.
#define CT_MASK 1
#define CT_WARP 2
#define CT_SECOND 3
#define CT_SECOND_MASK 4
#define CT_SECOND_WARP 5
#define CT_DISSOLVE 6
#define CT_NORMAL 7
#define CT_FRAME_BLEND 8
#define CT_GRADIENT_MAP 9
#define CT_LIT 10
#define CT_RIM 11
#define CT_CLAMP 12
#define CT_NEAR_FADE 13
#define CT_CUTOFF 14
#define CT_REFRACT 15
#define CT_VARIES 16
#define CT_DETAILS 17
#define CT_POLAR 18
#define CT_SOFT 25
#define CT_DISTORT 26
#define CT_STAND_IN 27
#define CT_HAS(bit) (((CT_FEATURES >> (bit)) & 1) != 0)

// A vertex, or a pixel between vertices.
struct CtPoint {
    vec3 position; // in the world
    vec2 uv;       // in the main texture
    vec2 st;       // in each other rectangle, from 0 to 1
    vec4 color;
    vec3 normal, tangent, binormal;
    vec2 shading; // its index in the list's; and 1 if the normal is to face the camera
};

vec3 ct_unit(vec3 v) {
    return v / max(length(v), 1e-18);
}

float ct_strongest(vec3 color) {
    return max(color.r, max(color.g, color.b));
}

// Both leave what is above 1 as it is.
vec3 ct_to_linear(vec3 color) {
    vec3 c = clamp(color, 0.0, 1.0);
    return mix(c / 12.92, pow((c + 0.055) / 1.055, vec3(2.4, 2.4, 2.4)), step(0.04045, c)) +
           max(color - 1.0, 0.0);
}

vec3 ct_from_linear(vec3 color) {
    vec3 c = clamp(color, 0.0, 1.0), power = vec3(1.0, 1.0, 1.0) / 2.4;
    return mix(c * 12.92, 1.055 * pow(max(c, 1e-6), power) - 0.055, step(0.0031308, c)) +
           max(color - 1.0, 0.0);
}

#ifdef CT_VERTEX

// `corner` is 0 or 1 across and down, and `rect` the quad's u0, v0, u1 and v1.
CtPoint ct_quad_point(vec3 center, vec3 right, vec3 down, vec4 rect, vec4 color, vec2 corner,
                      float shading) {
    CtPoint p;
    p.position = center + (2.0 * corner.x - 1.0) * right + (2.0 * corner.y - 1.0) * down;
    p.uv = rect.xy + (rect.zw - rect.xy) * corner;
    p.st = corner;
    p.color = color;
    p.tangent = ct_unit(right);
    p.binormal = -ct_unit(down);
    p.normal = ct_unit(cross(p.tangent, p.binormal));
    p.shading = vec2(shading, 1.0);
    return p;
}

// `a`, `b` and `c` are the three vectors of its ct_vertex_detail, or anything if it has none.
CtPoint ct_detailed_point(vec3 position, vec2 uv, vec4 color, vec4 a, vec4 b, vec4 c) {
    CtPoint p;
    p.position = position;
    p.uv = uv;
    p.st = vec2(b.w, c.w);
    p.color = color;
    p.normal = a.xyz;
    p.tangent = b.xyz;
    p.binormal = c.xyz;
    p.shading = vec2(a.w, 1.0);
    return p;
}

#ifndef CT_HLSL
CT_TABLE(ct_details); // the list's, as RGBA32F texels in rows of 2,048

CtPoint ct_triangle_point(vec3 position, vec2 uv, vec4 color, int detail) {
    vec4 none = vec4(0.0);
    if (!CT_HAS(CT_DETAILS)) return ct_detailed_point(position, uv, color, none, none, none);
    return ct_detailed_point(position, uv, color, CT_FETCH(ct_details, 3 * detail),
                             CT_FETCH(ct_details, 3 * detail + 1),
                             CT_FETCH(ct_details, 3 * detail + 2));
}

// `own` has the mesh's vertex, without `st` and `shading`; the rest is the ct_mesh_instance.
CtPoint ct_mesh_point(CtPoint own, mat3 axes, vec3 origin, vec4 rect, vec4 color, float shading) {
    mat3 turn = axes / max(length(axes[0]) + length(axes[1]) + length(axes[2]), 1e-18);
    mat3 across = mat3(cross(turn[1], turn[2]), cross(turn[2], turn[0]), cross(turn[0], turn[1]));
    float side = dot(across[0], turn[0]) < 0.0 ? -1.0 : 1.0;
    return CtPoint(origin + axes * own.position, rect.xy + (rect.zw - rect.xy) * own.uv, own.uv,
                   own.color * color, side * ct_unit(across * own.normal),
                   ct_unit(turn * own.tangent), ct_unit(turn * own.binormal), vec2(shading, 0.0));
}
#endif
#endif

#if !defined(CT_HLSL) && (defined(CT_VERTEX) || defined(CT_FRAGMENT))
#ifdef CT_VERTEX
#define CT_VARYING out
#else
#define CT_VARYING in
#endif
CT_VARYING vec3 ct_position, ct_normal, ct_tangent, ct_binormal;
CT_VARYING vec4 ct_coordinates, ct_color;
flat CT_VARYING vec2 ct_shading;

#ifdef CT_VERTEX
void ct_send(CtPoint p) {
    ct_position = p.position;
    ct_coordinates = vec4(p.uv, p.st);
    ct_color = p.color;
    ct_normal = p.normal;
    ct_tangent = p.tangent;
    ct_binormal = p.binormal;
    ct_shading = p.shading;
}
#else
CtPoint ct_receive() {
    return CtPoint(ct_position, ct_coordinates.xy, ct_coordinates.zw, ct_color, ct_normal,
                   ct_tangent, ct_binormal, ct_shading);
}
#endif
#endif

#ifdef CT_FRAGMENT

CT_MAP(ct_map0); // by ct_map_slot
CT_MAP(ct_map1);
CT_MAP(ct_map2);
CT_MAP(ct_map3);
CT_MAP(ct_map4);
CT_MAP(ct_map5);
CT_MAP(ct_map6);
CT_MAP(ct_map7);
CT_TABLE(ct_shadings);        // the list's, as RGBA32F texels in rows of 2,048
uniform vec4 ct_material[26]; // ct_shader_setup.uniforms

#define CT_CUTOFF_EDGE ct_material[0] // a colour and a width
#define CT_DISSOLVE_EDGE ct_material[1]
#define CT_RIM_EDGE ct_material[2]
#define CT_RIM_FACING ct_material[3]
#define CT_RIM_EXPONENT ct_material[4].x
#define CT_RIM_COMBINE ct_material[4].y
#define CT_SECOND_COMBINE ct_material[4].z
#define CT_REFRACTION ct_material[4].w
#define CT_SOFT_DISTANCE ct_material[5].x
#define CT_NEAR_START ct_material[5].y
#define CT_NEAR_LENGTH ct_material[5].z
#define CT_SOFTNESS ct_material[5].w
#define CT_GRADIENT_COUNT ct_material[6].x
#define CT_RIM_BY_AXIS ct_material[6].y
#define CT_GRADIENT_AT 7
#define CT_SHADING_AT 15
#define CT_IGNORES_ALPHA ct_material[24].x // this and the rest, each 0 or 1, describe the blend
#define CT_GLOWS ct_material[24].y
#define CT_DARKENS ct_material[24].z
#define CT_OPAQUE ct_material[24].w
#define CT_FADES_COLOR ct_material[25].x
#define CT_FADES_TO ct_material[25].y
#define CT_PREMULTIPLIES ct_material[25].z
#define CT_COVERS_BY_LIGHT ct_material[25].w

// What the host knows at a pixel.
struct CtScene {
    vec3 to_eye;   // one unit long
    vec3 forward;  // the camera's axis, one unit long
    float depth;   // from the camera, along its axis
    float gap;     // the depth from there to solid geometry; large if that is not known
    vec3 to_light; // one unit long
    vec3 light, ambient;
};

// Where the textures are read, in each rectangle.
struct CtPlace {
    vec2 st, polar, polar_dx, polar_dy;
    int shading;
};

vec4 ct_shading_row(CtPlace place, int row) {
    if (CT_HAS(CT_VARIES)) return CT_FETCH(ct_shadings, 9 * place.shading + row);
    return ct_material[CT_SHADING_AT + row];
}

CtPlace ct_place_of(CtPoint p) {
    CtPlace place;
    vec2 outward = 2.0 * p.st - 1.0;
    float turns = CT_ANGLE(outward.x, 1e-9 - outward.y) / 6.2831853;
    place.st = p.st;
    place.polar = vec2(turns - floor(turns), length(outward));
    // The jump from 1 to 0 would pick the smallest mipmap along a line.
    place.polar_dx = dFdx(place.polar);
    place.polar_dy = dFdy(place.polar);
    place.polar_dx.x -= round(place.polar_dx.x);
    place.polar_dy.x -= round(place.polar_dy.x);
    place.shading = int(p.shading.x + 0.5);
    return place;
}

// `uv` is where it is read unless it is polar.
vec4 ct_read_at(CT_MAP_PARAMETER, int slot, CtPlace place, vec2 uv, vec2 shift) {
    if (!CT_HAS(CT_POLAR + slot)) return CT_READ(uv + shift);
    vec4 rect = ct_shading_row(place, slot);
    return CT_READ_GRADED(rect.xy + rect.zw * place.polar + shift, rect.zw * place.polar_dx,
                          rect.zw * place.polar_dy);
}

vec4 ct_read(CT_MAP_PARAMETER, int slot, CtPlace place, vec2 shift) {
    vec4 rect = ct_shading_row(place, slot);
    return ct_read_at(CT_USE(map), slot, place, rect.xy + rect.zw * place.st, shift);
}

float ct_level(vec4 texel) {
    return texel.r * texel.a;
}

vec2 ct_shift(vec4 texel) {
    return vec2(2.0 * texel.r - 1.0, 1.0 - 2.0 * texel.g);
}

// By ct_combine.
vec3 ct_combined(vec3 color, vec3 other, float weight, float how) {
    if (how < 0.5) return color * other * weight;
    if (how < 1.5) return color + other * weight;
    if (how < 2.5) return color - other * weight;
    return mix(color, other, weight);
}

vec3 ct_with_second(vec3 color, CtPlace place, float warp) {
    vec2 none = vec2(0.0, 0.0), shift = none;
    if (CT_HAS(CT_SECOND_WARP))
        shift = ct_shift(ct_read(CT_USE(ct_map5), CT_SECOND_WARP, place, none)) * warp;
    vec4 second = ct_read(CT_USE(ct_map3), CT_SECOND, place, shift);
    if (CT_HAS(CT_SECOND_MASK))
        second.a *= ct_level(ct_read(CT_USE(ct_map4), CT_SECOND_MASK, place, shift));
    return ct_combined(color, second.rgb, second.a, CT_SECOND_COMBINE);
}

vec4 ct_gradient(float level) {
    float at = clamp(level, 0.0, 1.0) * (CT_GRADIENT_COUNT - 1.0);
    vec4 color = ct_material[CT_GRADIENT_AT];
    for (int i = 1; i < 8; i++)
        color = mix(color, ct_material[CT_GRADIENT_AT + i], clamp(at - float(i - 1), 0.0, 1.0));
    return color;
}

vec3 ct_normal_at(CtPoint p, CtScene scene, CtPlace place, vec2 shift) {
    vec3 normal = ct_unit(p.normal);
    if (p.shading.y > 0.5 && dot(normal, scene.to_eye) < 0.0) normal = -normal;
    if (!CT_HAS(CT_NORMAL)) return normal;
    vec3 lean = 2.0 * ct_read_at(CT_USE(ct_map7), 0, place, p.uv, shift).rgb - 1.0;
    return ct_unit(lean.x * ct_unit(p.tangent) + lean.y * ct_unit(p.binormal) + lean.z * normal);
}

#ifdef CT_HAS_PICTURE
// The distortion pass. A stand-in is kept mild, as the real texture's strength is not known.
vec4 ct_distorted(vec4 texel, vec4 tint) {
    if (texel.a < 0.05) discard;
    vec2 strength = (tint.rg * 2.0 - 1.0) * tint.b;
    if (CT_HAS(CT_STAND_IN)) strength = clamp(strength, -0.03, 0.03);
    return vec4(ct_read_picture((1.0 - texel.rg * 2.0) * texel.a * tint.a * strength), 1.0);
}

vec3 ct_refracted(CtPoint p, vec2 texel) {
    vec2 seen = ct_project(p.position), lean = (2.0 * texel - 1.0) * p.color.rg * CT_REFRACTION;
    return ct_read_picture(0.5 * (lean.x * (ct_project(p.position + ct_unit(p.tangent)) - seen) +
                                  lean.y * (ct_project(p.position + ct_unit(p.binormal)) - seen)));
}
#endif

// Makes a colour fit ct_shader_setup.blend. `shown` is a share that has been taken from its alpha,
// for blends that do not read alpha.
vec4 ct_for_blend(vec4 color, float shown, vec3 tint) {
#ifdef CT_LINEAR_OUTPUT
    if (!CT_HAS(CT_REFRACT)) color.rgb = ct_to_linear(color.rgb);
#endif
    if (CT_HAS(CT_STAND_IN) && !CT_HAS(CT_REFRACT)) {
        // A glowing one hides nearly as much as it adds to its strongest channel, so a pile of them
        // tends to their colour where true addition would burn out to white.
        float hides = mix(1.0, 0.72 * ct_strongest(tint), CT_GLOWS) - 0.4 * CT_DARKENS;
        return vec4(color.rgb * (1.0 - CT_DARKENS), hides) * color.a;
    }
    vec3 rgb = mix(color.rgb, vec3(1.0, 1.0, 1.0) * CT_FADES_TO, (1.0 - shown) * CT_FADES_COLOR);
    rgb *= mix(1.0, color.a, CT_PREMULTIPLIES);
    float cover = mix(color.a, min(ct_strongest(rgb), 1.0), CT_COVERS_BY_LIGHT);
    return vec4(rgb, max(cover, CT_OPAQUE));
}

// The colour to write, with ct_shader_setup.blend. It may discard the pixel.
vec4 ct_shade(CtPoint p, CtScene scene) {
    CtPlace place = ct_place_of(p);
    vec4 frames = ct_shading_row(place, 7); // the way to the next cell, its share, the intensity
    vec4 driven = ct_shading_row(place, 8); // the cutoff, the dissolve and the two warps
    vec2 none = vec2(0.0, 0.0), shift = none;
    if (CT_HAS(CT_WARP))
        shift = ct_shift(ct_read(CT_USE(ct_map2), CT_WARP, place, none)) * driven.z;
    vec4 texel = ct_read_at(CT_USE(ct_map0), 0, place, p.uv, shift), tint = p.color;
    if (CT_HAS(CT_FRAME_BLEND))
        texel = mix(texel, ct_read_at(CT_USE(ct_map0), 0, place, p.uv, shift + frames.xy), frames.z);
#ifdef CT_HAS_PICTURE
    if (CT_HAS(CT_DISTORT)) return ct_distorted(texel, tint);
#else
    if (CT_HAS(CT_DISTORT) || CT_HAS(CT_REFRACT)) discard;
#endif
    if (CT_HAS(CT_STAND_IN)) tint.a = max(tint.a, CT_IGNORES_ALPHA);

    float shown = 1.0;
    if (CT_HAS(CT_MASK)) shown = ct_level(ct_read(CT_USE(ct_map1), CT_MASK, place, shift));
    vec4 color = texel;
    if (!CT_HAS(CT_GRADIENT_MAP) && !CT_HAS(CT_REFRACT)) color.rgb *= tint.rgb;
    if (CT_HAS(CT_SECOND)) color.rgb = ct_with_second(color.rgb, place, driven.w);
    if (CT_HAS(CT_GRADIENT_MAP)) {
        vec4 mapped = ct_gradient(ct_strongest(color.rgb) * color.a * shown);
        color = vec4(mapped.rgb * tint.rgb, mapped.a * color.a);
    }
#ifdef CT_HAS_PICTURE
    if (CT_HAS(CT_REFRACT)) color.rgb = ct_refracted(p, color.rg);
#endif
    if (CT_HAS(CT_LIT) || CT_HAS(CT_RIM)) {
        vec3 normal = ct_normal_at(p, scene, place, shift);
        if (CT_HAS(CT_LIT))
            color.rgb *= scene.light * max(dot(normal, scene.to_light), 0.0) + scene.ambient;
        if (CT_HAS(CT_RIM)) {
            float squarely = CT_RIM_BY_AXIS > 0.5 ? -dot(normal, scene.forward)
                                                  : abs(dot(normal, scene.to_eye));
            squarely = clamp(squarely, 1e-6, 1.0);
            vec4 rim = mix(CT_RIM_EDGE, CT_RIM_FACING, pow(squarely, CT_RIM_EXPONENT));
            color.rgb = ct_combined(color.rgb, rim.rgb, 1.0, CT_RIM_COMBINE);
            shown *= rim.a;
        }
    }
    color.rgb = max(color.rgb * frames.w, 0.0);

    float left = 1.0 - clamp(driven.y, 0.0, 1.0); // without its texture, a dissolve is a fade
    if (CT_HAS(CT_DISSOLVE)) {
        float band = CT_SOFTNESS + CT_DISSOLVE_EDGE.w;
        float level = ct_level(ct_read(CT_USE(ct_map6), CT_DISSOLVE, place, none));
        float above = level - mix(1.0, -band - 1e-3, left);
        float glow = clamp((band - above) / max(CT_DISSOLVE_EDGE.w, 1e-6), 0.0, 1.0);
        if (CT_DISSOLVE_EDGE.w > 0.0) color.rgb = mix(color.rgb, CT_DISSOLVE_EDGE.rgb, glow);
        left = clamp(above / max(CT_SOFTNESS, 1e-6), 0.0, 1.0);
        if (left <= 0.0) discard;
    }
    float clear = 1.0;
    if (CT_HAS(CT_SOFT)) clear = scene.gap / CT_SOFT_DISTANCE;
    if (CT_HAS(CT_NEAR_FADE)) clear = min(clear, (scene.depth - CT_NEAR_START) / CT_NEAR_LENGTH);
    shown *= left * clamp(clear, 0.0, 1.0);
    color.a *= tint.a * shown;
    if (CT_HAS(CT_CUTOFF)) {
        float above = color.a - max(driven.x, 0.0);
        if (above <= 0.0) discard;
        if (above <= CT_CUTOFF_EDGE.w) color.rgb = max(CT_CUTOFF_EDGE.rgb, 0.0);
    }
    if (CT_HAS(CT_CLAMP)) color.rgb = min(color.rgb, 1.0);
    return ct_for_blend(color, shown, tint.rgb);
}

#endif
