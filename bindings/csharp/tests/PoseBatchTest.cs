using System;
using NUnit.Framework;

namespace Cantrip.Tests {
    public class PoseBatchTest : Fixture {
        static readonly Affine[] Joints = { new Affine(new Vec3(0, 1, 0)),
                                            new Affine(new Vec3(0, 0, 2)),
                                            new Affine(new Vec3(float.NaN, 0, 0)) };
        static readonly Vec3 Aside = new Vec3(5, 0, 0);

        PoseBatch batch;
        Actor first, second;

        [SetUp]
        public void MakeActors() {
            Rig rig = Rig.Create(new[] { new RigJoint { Name = "hips", Parent = -1 } });
            first = world.CreateActor(rig);
            second = world.CreateActor(rig);
            batch = new PoseBatch(world);
        }

        [Test]
        public void Each_actor_takes_its_own_run_and_one_without_keeps_its_pose() {
            batch.Add(first, Aside, new Quat(0, 1, 0, 0), 1, 1);
            batch.Add(second, Aside, default(Quat), 0, 1);
            batch.Apply(Joints);
            AssertNear(5, 0, -2, first.Locate("hips").Origin);
            AssertNear(5, 1, 0, second.Locate("hips").Origin);
            for (int x = 0; x <= 100; x++) batch.Add(second, new Vec3(x, 0, 0), default(Quat));
            batch.Apply();
            AssertNear(100, 1, 0, second.Locate("hips").Origin);
        }

        [TestCase(-1, 1)]
        [TestCase(3, 1)]
        [TestCase(int.MaxValue, 1)]
        [TestCase(0, int.MinValue)]
        [TestCase(0, 2)]
        [TestCase(2, 1)]
        public void A_bad_pose_stops_the_batch_and_empties_it(int firstJoint, int jointCount) {
            batch.Add(first, Aside, default(Quat), firstJoint, jointCount);
            batch.Add(second, Aside, default(Quat));
            Assert.Throws<ArgumentException>(() => batch.Apply(Joints));
            batch.Apply(Joints);
            AssertNear(0, 0, 0, second.Locate("hips").Origin);
        }

        [TestCase(0)]
        [TestCase(1)]
        public void An_actor_destroyed_since_it_was_added_throws(int jointCount) {
            batch.Add(first, Aside, default(Quat), 0, jointCount);
            first.Destroy();
            Assert.Throws<StaleHandleException>(() => batch.Apply(Joints));
        }

        [Test]
        public void No_actor_another_worlds_actor_and_a_disposed_world_throw() {
            Assert.Throws<StaleHandleException>(() => batch.Add(default(Actor), Aside, new Quat()));
            using (var elsewhere = new World()) {
                Actor stranger = elsewhere.CreateActor();
                Assert.Throws<ArgumentException>(() => batch.Add(stranger, Aside, new Quat()));
            }
            world.Dispose();
            Assert.Throws<ObjectDisposedException>(() => batch.Apply());
        }
    }
}
