#include "gl/preview/lighting.h"

enum { MOST_LIGHTS = 6, VECTORS_A_LIGHT = 4 };

/* The light wraps a little round each shape, and ends softly where the original cuts it off. */
const char ct_lighting_source[] =
    "uniform int light_count;\n"
    "uniform vec4 lights[24];\n"
    "vec3 effect_light(vec3 point, vec3 normal) {\n"
    "    vec3 sum = vec3(0.0);\n"
    "    for (int i = 0; i < 4 * light_count; i += 4) {\n"
    "        vec4 place = lights[i], color = lights[i + 1], fall = lights[i + 2];\n"
    "        vec3 away = point - place.xyz;\n"
    "        float d = length(away) + 1e-4, edge = max(0.0, 1.0 - d * d * place.w);\n"
    "        float facing = max(0.0, 0.3 - 0.7 * dot(normal, away) / d);\n"
    "        float cone = clamp(dot(away, lights[i + 3].xyz) / d + lights[i + 3].w, 0.0, 1.0);\n"
    "        float weaker = max(0.6, fall.x + d * (fall.y + d * fall.z));\n"
    "        sum += color.rgb * (edge * edge * facing * cone / weaker);\n"
    "    }\n"
    "    return sum / (1.0 + 0.25 * max(sum.r, max(sum.g, sum.b)));\n"
    "}\n";

typedef struct vector {
    ct_vec3 xyz;
    float w;
} vector;

static float brightness(const ct_light *light) {
    return (float)(light->diffuse.r + light->diffuse.g + light->diffuse.b) * light->range;
}

static void pack(const ct_light *light, vector *vectors) {
    const float far_m = 1000;
    ct_vec3 color = {light->diffuse.r, light->diffuse.g, light->diffuse.b};
    ct_vec3 direction = ct_vec3_unit(light->direction);
    vectors[0] = (vector){light->position, 1 / ct_max(light->range * light->range, 1e-6f)};
    vectors[1] = (vector){ct_vec3_scale(color, 1.0f / 255), 0};
    vectors[2] = (vector){light->attenuation, 0};
    vectors[3] = (vector){{0, 0, 0}, 1};
    if (light->type == CT_LIGHT_DIRECTIONAL) {
        vectors[0] = (vector){ct_vec3_add_scaled(light->position, direction, -far_m), 0};
        vectors[2] = (vector){{1, 0, 0}, 0};
    } else if (light->type == CT_LIGHT_SPOT) {
        float outer = cosf(light->outer_angle / 2);
        float slope = 1 / ct_max(cosf(light->inner_angle / 2) - outer, 0.01f);
        vectors[3] = (vector){ct_vec3_scale(direction, slope), -outer * slope};
    }
}

void ct_lighting_apply(GLuint program, const ct_preview_scene *scene) {
    const ct_light *kept[MOST_LIGHTS + 1];
    int count = 0;
    for (int i = 0; scene->effects && i < scene->effects->light_count; i++) {
        const ct_light *light = &scene->effects->lights[i];
        int at = count;
        for (; at > 0 && brightness(kept[at - 1]) < brightness(light); at--)
            kept[at] = kept[at - 1];
        kept[at] = light;
        if (count < MOST_LIGHTS) count++;
    }
    vector vectors[MOST_LIGHTS * VECTORS_A_LIGHT];
    for (int i = 0; i < count; i++) pack(kept[i], vectors + i * VECTORS_A_LIGHT);
    glUniform1i(glGetUniformLocation(program, "light_count"), count);
    if (!count) return;
    glUniform4fv(glGetUniformLocation(program, "lights"), count * VECTORS_A_LIGHT,
                 (const GLfloat *)vectors);
}
