using System;
using System.Linq;
using System.Threading;
using System.Threading.Tasks;
using Cantrip.Hosting;
using NUnit.Framework;

namespace Cantrip.Tests {
    public class LifetimeTest : Fixture {
        [Test]
        public void Every_use_of_a_disposed_world_throws() {
            Attack attack = CastFireball();
            Actor actor = world.CreateActor();
            Instance instance =
                world.Start(assets.LoadEffect("gfx/starter/embers.effect.json"), actor);
            Play(1);
            FrameList<WorldEvent> events = world.Events;
            world.Dispose();
            world.Dispose();
            AllThrow<ObjectDisposedException>(
                () => world.Step(1), () => world.SetView(new View()), () => world.CreateActor(),
                () => world.Cast(null, actor, actor), () => world.BuildDrawList(),
                () => world.ReleaseUnused(), () => world.Events.Any(), () => world.Sounds.Any(),
                () => world.Hash.ToString(), () => world.Stats.ToString(),
                () => new MeshBuilder().Build(world), () => events.First(), () => actor.SetScale(2),
                attack.Cancel, instance.Stop);
            Assert.IsFalse(actor.Exists || attack.Exists || instance.Exists);
        }

        [Test]
        public void Every_use_of_a_stale_or_null_handle_throws() {
            Effect embers = assets.LoadEffect("gfx/starter/embers.effect.json");
            Attack attack = CastFireball();
            Actor actor = world.CreateActor(), other = world.CreateActor();
            Instance instance = world.Start(embers, new Vec3());
            attack.Cancel();
            actor.Destroy();
            instance.Stop();
            Play(1);
            Assert.IsFalse(actor.Exists || attack.Exists || instance.Exists);
            AllThrow<StaleHandleException>(
                () => actor.Move(new Vec3(), new Quat()), () => actor.SetScale(1), actor.Destroy,
                () => actor.SetPose(new Affine[1]), () => actor.Play("idle"),
                () => actor.Locate("hand"), () => world.Cast(null, actor, other),
                () => world.Cast(null, other, actor), () => world.Start(embers, actor),
                () => other.Play("idle", signal: attack), attack.Signal, attack.Cancel,
                () => attack.SetTimeScale(1), instance.Stop, () => instance.FadeOut(1),
                () => instance.Move(new Vec3(), new Quat()), default(Actor).Destroy,
                default(Attack).Cancel, default(Instance).Stop, () => default(Actor).Play("idle"),
                () => world.Start(embers, default(Actor)));
            Assert.IsTrue(other.Exists);
        }

        [Test]
        public void A_handle_of_another_world_is_refused_though_its_id_is_in_use() {
            using (var elsewhere = new World()) {
                Actor own = world.CreateActor(), stranger = elsewhere.CreateActor();
                Assert.AreEqual(own.Id, stranger.Id);
                Assert.AreNotEqual(own, stranger);
                Assert.Throws<ArgumentException>(() => world.Cast(null, own, stranger));
            }
        }

        [Test]
        public void A_draw_list_ends_with_the_next_step_or_draw_list_or_release() {
            CastFireball();
            Play(30);
            Action[] ends = { () => world.Step(0), () => world.BuildDrawList(),
                              () => world.ReleaseUnused(), () => new MeshBuilder().Build(world) };
            foreach (Action end in ends) {
                DrawList list = world.BuildDrawList();
                FrameList<Batch> batches = list.Batches;
                Batch kept = batches[0];
                end();
                AllThrow<InvalidOperationException>(() => batches.First(), () => list.Quads.First(),
                                                    () =>
                                                        list.CopyQuads(new Quad[list.Quads.Count]));
                StringAssert.StartsWith("gfx/textures/starter/", kept.Surface.Texture);
            }
        }

        [Test]
        public void Events_last_through_casts_and_end_with_the_next_step() {
            CastFireball();
            Play(1);
            FrameList<WorldEvent> events = world.Events;
            for (int i = 0; i < 500; i++) CastFireball();
            Assert.AreEqual(EventKind.Cast, events[0].Kind);
            AllThrow<ArgumentOutOfRangeException>(() => events[-1].ToString(),
                                                  () => events[events.Count].ToString(),
                                                  () => default(DrawList).Quads[0].ToString());
            Play(1);
            Assert.Throws<InvalidOperationException>(() => events.First());
        }

        [Test]
        public void A_cast_outlives_its_skill_and_the_assets_which_then_throw() {
            Skill skill = assets.LoadSkill("fireball");
            assets.Unload();
            assets.Dispose();
            Actor caster = world.CreateActor(),
                  target = world.CreateActor(position: new Vec3(0, 0, 3));
            world.Cast(skill, caster, target);
            skill.Dispose();
            Assert.AreEqual(1, Play(60).Count(item => item.Kind == EventKind.Hit));
            AllThrow<ObjectDisposedException>(() => world.Cast(skill, caster, target),
                                              () => assets.LoadSkill("fireball"));
            Assert.IsTrue(caster.Exists);
        }

        [Test]
        public void What_nobody_disposes_is_finalized_and_a_view_keeps_its_world() {
            WeakReference[] abandoned = null;
            var kept = default(DrawList);
            Func<int, WeakReference> abandon = early => Abandon(early, out kept);
            // On a thread of its own, as Mono takes whatever is left on a stack for a reference.
            var maker =
                new Thread(() => abandoned = Enumerable.Range(0, 12).Select(abandon).ToArray());
            maker.Start();
            maker.Join();
            for (int i = 0; i < 3; i++) {
                GC.Collect();
                GC.WaitForPendingFinalizers();
            }
            Assert.Greater(abandoned.Count(handle => !handle.IsAlive), abandoned.Length / 2);
            Assert.IsTrue(abandoned.Last().IsAlive);
            StringAssert.StartsWith("gfx/textures/starter/", kept.Batches[0].Surface.Texture);
        }

        [Test]
        public void A_second_thread_is_refused_while_the_first_is_in_a_call() {
            Exception refusal = null;
            world = new World(new WorldOptions { Ground = (Vec3 point, ref Vec3 normal) => {
                Task.Factory
                    .StartNew(() => refusal = Assert.Catch(world.Dispose),
                              TaskCreationOptions.LongRunning)
                    .Wait();
                return 0;
            } });
            world.Start(EffectOf("{'type': 'sprite', 'drop_to_ground': true}"), new Vec3(0, 0, 5));
            Play(1);
            world.BuildDrawList();
            Assert.IsInstanceOf<InvalidOperationException>(refusal);
            Assert.IsFalse(world.IsDisposed);
        }

        static void AllThrow<T>(params TestDelegate[] calls)
            where T : Exception {
            for (int i = 0; i < calls.Length; i++) Assert.Throws<T>(calls[i], $"call {i}");
        }

        // The bits of `early` say which parts are disposed before the finalizer gets the rest.
        static WeakReference Abandon(int early, out DrawList list) {
            var assets = new Assets();
            assets.Warning += warning => assets.Unload();
            assets.Mount(Starter);
            Skill skill = assets.LoadSkill("fireball");
            World world = null;
            GroundHeight holdsItsWorld = (Vec3 point, ref Vec3 normal) => world.IsDisposed ? 1 : 0;
            world = new World(new WorldOptions { Ground = holdsItsWorld, Threads = early / 4 });
            world.Cast(skill, world.CreateActor(), world.CreateActor(position: new Vec3(0, 0, 9)));
            for (int i = 0; i < 30; i++) world.Step(FrameMs);
            list = world.BuildDrawList();
            if ((early & 1) != 0) assets.Dispose();
            if ((early & 2) != 0) skill.Dispose();
            return new WeakReference(world.Handle, true);
        }
    }
}
