// The fountain or the swarm in OGRE's ParticleFX. Prints one JSON object for
// scripts/bench_peers.py.
//
//     ogre PLUGIN_FOLDER EMITTERS PARTICLES_EACH LIFE_FRAMES TIMED_FRAMES
//
// As the manual advises for speed, bounds are fixed, nothing is sorted or culled, colour fades at a
// constant rate, and spin turns texture coordinates. ParticleFX has no drag, so it does less than
// Cantrip. There is no render system: vertices go to plain memory, as a draw list's do.
#include <Ogre.h>
#include <OgreBillboardParticleRenderer.h>
#include <OgreDefaultHardwareBufferManager.h>

#include <algorithm>
#include <cstdio>
#include <ctime>
#include <string>
#include <vector>

namespace {

constexpr float STEP_S = 1.0f / 60;

double thread_ms() {
    timespec now{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return double(now.tv_sec) * 1e3 + double(now.tv_nsec) * 1e-6;
}

void add_affectors(Ogre::ParticleSystem *system, float life_s) {
    system->addAffector("LinearForce")->setParameter("force_vector", "0 -9.8 0");
    Ogre::ParticleAffector *spin = system->addAffector("Rotator");
    spin->setParameter("rotation_speed_range_start", "-172");
    spin->setParameter("rotation_speed_range_end", "172");
    system->addAffector("Scaler")->setParameter("rate", std::to_string(1 / life_s));
    Ogre::ParticleAffector *fade = system->addAffector("ColourFader");
    fade->setParameter("green", std::to_string(-0.75f / life_s));
    fade->setParameter("blue", std::to_string(-1 / life_s));
    fade->setParameter("alpha", std::to_string(-0.875f / life_s));
}

Ogre::ParticleSystem *add_system(Ogre::SceneManager *scene, int index, int particles,
                                 float life_s) {
    Ogre::ParticleSystem *system = scene->createParticleSystem(size_t(particles + particles / 10));
    system->setDefaultDimensions(1, 1);
    system->setBounds(Ogre::AxisAlignedBox(-200, -200, -200, 200, 200, 200));
    system->setBoundsAutoUpdated(false);
    Ogre::ParticleEmitter *emitter = system->addEmitter("Point");
    emitter->setDirection(Ogre::Vector3::UNIT_Y);
    emitter->setAngle(Ogre::Radian(0.4f));
    emitter->setParticleVelocity(8);
    emitter->setTimeToLive(life_s);
    emitter->setEmissionRate(float(particles) / life_s);
    add_affectors(system, life_s);
    Ogre::Vector3 place(float(index % 70), 0, float(index / 70));
    scene->getRootSceneNode()->createChildSceneNode(place)->attachObject(system);
    return system;
}

// What the oldest particle shows has been done to it.
std::string features_of(Ogre::ParticleSystem *system) {
    const Ogre::Particle *oldest = system->getParticle(0);
    std::string features = oldest->mDirection.y < 0 ? "gravity" : "";
    if (oldest->mRotation.valueRadians() != 0) features += " spin";
    if (oldest->mColour.a < 0.3f) features += " colour";
    if (oldest->getOwnWidth() > 1.8f) features += " size";
    return features;
}

// Stops each billboard set at the queue's door, once its vertices have been written.
struct Doorman : Ogre::RenderQueue::RenderableListener {
    size_t vertices = 0;

    bool renderableQueued(Ogre::Renderable *renderable, Ogre::uint8, Ogre::ushort,
                          Ogre::Technique **, Ogre::RenderQueue *) override {
        Ogre::RenderOperation operation;
        renderable->getRenderOperation(operation);
        vertices += operation.vertexData->vertexCount;
        return false;
    }
};

void time_frames(const std::vector<Ogre::ParticleSystem *> &systems, Ogre::Camera *camera,
                 int frames) {
    Doorman doorman;
    Ogre::RenderQueue queue;
    queue.setRenderableListener(&doorman);
    double step_ms = 1e9, frame_ms = 1e9;
    for (int frame = 0; frame < frames; frame++) {
        double began = thread_ms();
        for (Ogre::ParticleSystem *system : systems) system->_update(STEP_S);
        step_ms = std::min(step_ms, thread_ms() - began);
        doorman.vertices = 0;
        for (Ogre::ParticleSystem *system : systems) {
            system->_notifyCurrentCamera(camera);
            system->_updateRenderQueue(&queue);
        }
        frame_ms = std::min(frame_ms, thread_ms() - began);
    }
    std::printf(R"({"version": "%d.%d.%d", "particles": %zu, "life_ms": %f, "features": "%s", )"
                R"("step_ms": %f, "frame_ms": %f})"
                "\n",
                OGRE_VERSION_MAJOR, OGRE_VERSION_MINOR, OGRE_VERSION_PATCH, doorman.vertices / 4,
                1000.0 * systems[0]->getParticle(0)->mTotalTimeToLive,
                features_of(systems[0]).c_str(), step_ms, frame_ms);
}

} // namespace

int main(int count, char **arguments) {
    if (count != 6) return 2;
    int emitters = std::stoi(arguments[2]), each = std::stoi(arguments[3]);
    int life_frames = std::stoi(arguments[4]);

    (new Ogre::LogManager)->createLog("", true, false, true);
    auto *root = new Ogre::Root("", "", "");
    new Ogre::DefaultHardwareBufferManager;
    root->loadPlugin(std::string(arguments[1]) + "/Plugin_ParticleFX");
    new Ogre::ControllerManager;
    Ogre::MaterialManager::getSingleton().initialise();
    Ogre::ParticleSystemManager::getSingleton()._initialise();
    Ogre::SceneManager *scene = root->createSceneManager();
    Ogre::Camera *camera = scene->createCamera("camera");
    scene->getRootSceneNode()
        ->createChildSceneNode(Ogre::Vector3(35, 20, 140))
        ->attachObject(camera);

    std::vector<Ogre::ParticleSystem *> systems;
    for (int i = 0; i < emitters; i++) {
        systems.push_back(add_system(scene, i, each, float(life_frames) * STEP_S));
        int head_start = int(Ogre::Math::UnitRandom() * float(life_frames));
        for (int frame = 0; frame < life_frames + head_start; frame++) systems[i]->_update(STEP_S);
    }
    time_frames(systems, camera, std::stoi(arguments[5]));
}
