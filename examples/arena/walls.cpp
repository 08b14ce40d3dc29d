#include "walls.h"

#include <btBulletCollisionCommon.h>

#include <list>
#include <memory>

namespace {

struct physics {
    std::list<btBoxShape> shapes;
    std::list<btCollisionObject> objects;
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    btDbvtBroadphase broad_phase;
    btCollisionWorld world{&dispatcher, &broad_phase, &configuration};
};

std::unique_ptr<physics> walls;

btVector3 vector_of(ct_vec3 v) {
    return {v.x, v.y, v.z};
}

btTransform place_at(ct_vec3 v) {
    return btTransform(btQuaternion::getIdentity(), vector_of(v));
}

void sweep_spheres(void *user, const ct_sphere_sweep *sweeps, ct_sweep_hit *hits, int count) {
    const btCollisionWorld &world = static_cast<physics *>(user)->world;
    for (int i = 0; i < count; i++) {
        const btSphereShape sphere(sweeps[i].radius);
        btCollisionWorld::ClosestConvexResultCallback result(vector_of(sweeps[i].from),
                                                             vector_of(sweeps[i].to));
        world.convexSweepTest(&sphere, place_at(sweeps[i].from), place_at(sweeps[i].to), result);
        if (!result.hasHit()) continue;
        const btVector3 &normal = result.m_hitNormalWorld;
        hits[i] = {true, result.m_closestHitFraction, {normal.x(), normal.y(), normal.z()}};
    }
}

} // namespace

ct_level walls_build(const ct_box *boxes, int count) {
    walls = std::make_unique<physics>();
    for (const ct_box *box = boxes; box < boxes + count; box++) {
        btCollisionObject &wall = walls->objects.emplace_back();
        wall.setCollisionShape(
            &walls->shapes.emplace_back(vector_of(ct_vec3_sub(box->max, box->min)) / 2));
        wall.setWorldTransform(place_at(ct_vec3_mix(box->min, box->max, 0.5f)));
        walls->world.addCollisionObject(&wall);
    }
    return {sweep_spheres, walls.get(), false};
}

void walls_destroy() {
    walls.reset();
}
