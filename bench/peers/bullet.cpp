// The scene of crossfire.h in Cantrip and in Bullet, in one run. Prints `cantrip bench` rows.
//
// Bullet's convexSweepTest holds its targets still, so each one that its broad phase finds is swept
// against with that one's own move taken off, as a game that wanted these hits would have to.
#include "bench/crossfire.h"

extern "C" {
#include "bench/bench.h"
}

#include <btBulletCollisionCommon.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <vector>

namespace {

// Bullet's casts stop within a millimetre or so, so a graze may fall either way.
constexpr float GRAZE_M = 0.003f;
constexpr int TARGET = 5;

btTransform at(ct_vec3 place, float lift = 0) {
    return btTransform(btQuaternion::getIdentity(), {place.x, place.y + lift, place.z});
}

struct sweeper : btCollisionWorld::ConvexResultCallback {
    const btSphereShape *sphere = nullptr;
    const std::vector<btVector3> *moves = nullptr;
    std::vector<int> *touched = nullptr;
    btTransform from, to;

    bool needsCollision(btBroadphaseProxy *proxy) const override {
        auto *actor = static_cast<btCollisionObject *>(proxy->m_clientObject);
        const int index = actor->getUserIndex();
        if (std::find(touched->begin(), touched->end(), index) != touched->end()) return false;
        btTransform start = from;
        start.getOrigin() += (*moves)[size_t(index)];
        btCollisionWorld::ClosestConvexResultCallback result(start.getOrigin(), to.getOrigin());
        btCollisionWorld::objectQuerySingle(sphere, start, to, actor, actor->getCollisionShape(),
                                            actor->getWorldTransform(), result, 0);
        if (result.hasHit()) touched->push_back(index);
        return false;
    }

    btScalar addSingleResult(btCollisionWorld::LocalConvexResult &, bool) override {
        return 1;
    }
};

double play_in_bullet(crossfire scene, crossfire_hits *hits) {
    const float radius = CROSSFIRE_ACTOR_RADIUS_M, middle = CROSSFIRE_ACTOR_HEIGHT_M / 2;
    btCapsuleShape capsule(radius, 2 * (middle - radius));
    const btSphereShape sphere(CROSSFIRE_SHOT_RADIUS_M);
    std::vector<btCollisionObject> actors(size_t(scene.actors));
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher(&configuration);
    btNullPairCache no_pairs; // the actors need not collide with each other
    btDbvtBroadphase broad_phase(&no_pairs);
    broad_phase.m_deferedcollide = true;
    btCollisionWorld world(&dispatcher, &broad_phase, &configuration);
    for (int i = 0; i < scene.actors; i++) {
        actors[i].setCollisionShape(&capsule);
        actors[i].setUserIndex(i);
        actors[i].setWorldTransform(at(crossfire_feet(scene, i, 0), middle));
        world.addCollisionObject(&actors[i]);
    }
    std::vector<btVector3> moves(actors.size());
    std::vector<btTransform> places(actors.size()), ends(2 * size_t(scene.shots));
    std::vector<std::vector<int>> touched(size_t(scene.shots));
    double seconds = 0;
    for (int step = 1; step <= CROSSFIRE_STEPS; step++) {
        for (int i = 0; i < scene.actors; i++)
            places[i] = at(crossfire_feet(scene, i, step), middle);
        for (int i = 0; i < 2 * scene.shots; i++)
            ends[i] = at(crossfire_shot(scene, i / 2, step - 1 + i % 2));
        const double began = bench_seconds();
        for (int i = 0; i < scene.actors; i++) {
            btVector3 low, high;
            moves[i] = places[i].getOrigin() - actors[i].getWorldTransform().getOrigin();
            capsule.calculateTemporalAabb(actors[i].getWorldTransform(), moves[i], {0, 0, 0}, 1,
                                          low, high);
            actors[i].setWorldTransform(places[i]);
            broad_phase.setAabb(actors[i].getBroadphaseHandle(), low, high, &dispatcher);
        }
        broad_phase.m_sets[0].optimizeIncremental(1 + scene.actors / 100);
        for (size_t i = 0; i < touched.size(); i++) {
            sweeper each;
            each.sphere = &sphere;
            each.moves = &moves;
            each.touched = &touched[i];
            each.from = ends[2 * i];
            each.to = ends[2 * i + 1];
            world.convexSweepTest(&sphere, each.from, each.to, each);
        }
        if (step > 1) seconds += bench_seconds() - began;
    }
    for (int i = 0; i < scene.shots; i++) {
        for (int actor : touched[i]) crossfire_add_hit(hits, i, actor);
    }
    crossfire_settle(hits);
    return seconds;
}

} // namespace

int main(int count, char **) {
    const int actors = count > 1 ? 20 : 1000; // any argument asks for a token amount of work
    const crossfire scene = {10 * actors, actors};
    crossfire_hits theirs{}, ours{}, sure{}, possible{};
    double own = INFINITY, bullet = INFINITY;
    for (int i = 0; i < 3; i++) {
        own = std::min(own, crossfire_play(scene, CROSSFIRE_SHOT_RADIUS_M, &ours).seconds);
        bullet = std::min(bullet, play_in_bullet(scene, &theirs));
    }
    crossfire_play(scene, CROSSFIRE_SHOT_RADIUS_M - GRAZE_M, &sure);
    crossfire_play(scene, CROSSFIRE_SHOT_RADIUS_M + GRAZE_M, &possible);
    const size_t wrong =
        crossfire_count_lacking(&sure, &theirs) + crossfire_count_lacking(&theirs, &possible);
    const size_t grazes =
        crossfire_count_lacking(&ours, &theirs) + crossfire_count_lacking(&theirs, &ours);
    const double to_ms = 1000.0 / (CROSSFIRE_STEPS - 1);
    printf(R"({"results": [
{"benchmark": "bullet", "name": "Bullet %d.%d's sweep tests", "value": %g, "unit": "ms/step", )"
           R"("baseline": "Cantrip", "baseline_value": %g, "ratio": %g, "at_least": %d, "met": %s},
{"benchmark": "bullet", "name": "hits", "value": %zu, "unit": "hits"},
{"benchmark": "bullet", "name": "grazes within 3 mm that only one counts", "value": %zu, "unit": "hits"}]}
)",
           BT_BULLET_VERSION / 100, BT_BULLET_VERSION % 100, bullet * to_ms, own * to_ms,
           bullet / own, TARGET, bullet / own >= TARGET ? "true" : "false", ours.count, grazes);
    if (wrong > 0) fprintf(stderr, "%zu hits differ by more than a graze\n", wrong);
    for (const crossfire_hits &hits : {theirs, ours, sure, possible}) free(hits.items);
    return wrong > 0 || ours.count == 0;
}
