#include "host.h"

#include "gl/stand_in.h"

static void warn(void *user, const ct_error *problem) {
    (void)user;
    ct_host_warn(problem);
}

void ct_web_reporter(ct_reporter *reporter) {
    *reporter = (ct_reporter){warn, NULL};
}

static float height(void *user, ct_vec3 point, ct_vec3 *normal) {
    (void)user, (void)normal;
    return ct_host_height(point.x, point.y, point.z);
}

void ct_web_ground(ct_ground *ground) {
    *ground = (ct_ground){height, NULL};
}

static void sweep(void *user, const ct_sphere_sweep *sweeps, ct_sweep_hit *hits, int count) {
    (void)user;
    ct_host_sweep(sweeps, hits, count);
}

void ct_web_walls(ct_level *level) {
    level->sweep = sweep;
}

static void visit(void *user, const char *name) {
    (void)user;
    ct_host_visit(name);
}

ct_result ct_web_list(ct_assets *assets, const char *folder, ct_error *error) {
    return ct_assets_list(assets, folder, visit, NULL, error);
}

bool ct_web_stand_in(const ct_material *material, ct_image *image) {
    return ct_stand_in_paint(material, image);
}
