using System;
using Cantrip.Hosting;
using Cantrip.Twin;
using NUnit.Framework;

namespace Cantrip.Tests {
    public class GarbageTest : Fixture {
        readonly MeshBuilder builder = new MeshBuilder();
        readonly Voices voices = new Voices(() => new VoicesTest.Channel(), 8);

        static long BytesMadeBy(Action work) {
            long before = GC.GetAllocatedBytesForCurrentThread();
            work();
            return GC.GetAllocatedBytesForCurrentThread() - before;
        }

        [Test]
        public void The_count_notices_one_small_object() {
            Assert.Greater(BytesMadeBy(() => GC.KeepAlive(new object())), 0);
        }

        [Test]
        public void Posing_casting_reading_meshing_and_playing_leave_no_garbage() {
            using (var scene = new Skirmish(Starter, 16, 40)) {
                Effect embers = assets.LoadEffect("gfx/starter/embers.effect.json");
                Target[] targets = { new Target { Actor = scene.World.CreateActor() } };
                Play(scene, embers, targets);
                Assert.AreEqual(0, BytesMadeBy(() => Play(scene, embers, targets)));
                Assert.Greater(builder.PartCount, 10);
            }
        }

        void Play(Skirmish scene, Effect effect, Target[] targets) {
            for (int frame = 0; frame < 400; frame++) {
                scene.Frame();
                foreach (Handover handover in builder.Build(scene.World).Handovers) {}
                voices.Update(scene.World);
                targets[0].Actor.Locate("HH_righthand");
                scene.World.Start(effect, targets[0].Actor, "HH_chest").Stop();
                var cast = new CastOptions { Origin = new Vec3(), Targets = targets };
                scene.World.Cast(cast).Cancel();
            }
        }
    }
}
