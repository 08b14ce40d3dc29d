using System;
using System.Linq;
using NUnit.Framework;

namespace Cantrip.Tests {
    public class WorldTest : Fixture {
        const string Sprite = "{'type': 'sprite', 'half_width': 1, 'half_height': 1}";
        const string Dropped =
            "{'type': 'sprite', 'half_width': 1, 'half_height': 1, 'drop_to_ground': true}";
        static readonly Vec3 Ahead = new Vec3(0, 0, 5);

        [Test]
        public void Events_carry_the_casts_handles_tag_and_damage() {
            Actor caster = world.CreateActor(), foe = world.CreateActor(position: Ahead);
            Target[] targets = { new Target { Actor = foe, Damage = 7, Modifiers = 0x10 },
                                 new Target { Position = new Vec3(3, 0, 0), Damage = 9 } };
            Attack attack =
                world.Cast(new CastOptions { Skill = assets.LoadSkill("fireball"), Caster = caster,
                                             Targets = targets, Tag = ulong.MaxValue });
            WorldEvent[] events = Play(90);
            WorldEvent[] blows = events.Where(item => item.Kind == EventKind.Damage).ToArray();
            Assert.AreEqual(new[] { 7f, 9f }, blows.Select(item => item.Damage).ToArray());
            Assert.AreEqual(new[] { foe, default(Actor) },
                            blows.Select(item => item.Target).ToArray());
            Assert.AreEqual(0x10, blows[0].Modifiers);
            Assert.IsTrue(events.Where(item => item.Kind != EventKind.Shake)
                              .All(item => item.Attack == attack && item.Caster == caster &&
                                           item.Tag == ulong.MaxValue));
        }

        [Test]
        public void A_cast_between_two_places_waits_for_its_signal() {
            Attack attack =
                world.Cast(new CastOptions { Skill = assets.LoadSkill("fireball"), Origin = Ahead,
                                             Point = new Vec3(2, 0, 5), WaitForSignal = true });
            Assert.AreEqual(new[] { EventKind.Cast }, Play(60).Select(item => item.Kind).ToArray());
            attack.Signal();
            WorldEvent[] events = Play(60);
            AssertNear(0, 0, 5, events.Single(item => item.Kind == EventKind.Flying).Position);
            AssertNear(2, 0, 5, events.Single(item => item.Kind == EventKind.Hit).Position);
        }

        [Test]
        public void What_the_library_refuses_throws_with_its_code() {
            world = new World(new WorldOptions { Capacity = new Capacity { Actors = 1 } });
            Assert.Throws<CantripException>(() => world.CreateActor(scale: float.NaN));
            Actor actor = world.CreateActor();
            Assert.AreEqual(Result.ErrorFull,
                            Assert.Throws<CantripException>(() => world.CreateActor()).Code);
            Assert.Throws<CantripException>(() => world.Cast(new CastOptions()));
            Assert.Throws<CantripException>(() => actor.Play("dance"));
            Assert.Throws<CantripException>(() => new World(new WorldOptions { Threads = -1 }));
            Assert.Throws<CantripException>(
                () => Rig.Create(new[] { new RigJoint { Name = "a", Parent = 9 } }));
        }

        [Test]
        public void A_pose_of_the_wrong_length_or_not_finite_is_refused() {
            Actor actor = world.CreateActor(
                Rig.Create(new[] { new RigJoint { Name = "hips", Parent = -1 } }));
            Assert.Throws<ArgumentNullException>(() => actor.SetPose(null));
            Assert.Throws<ArgumentException>(() => actor.SetPose(new Affine[0]));
            Assert.Throws<ArgumentException>(() => actor.SetPose(new Affine[2]));
            Assert.Throws<ArgumentException>(
                () => actor.SetPose(new[] { new Affine(new Vec3(float.NaN, 0, 0)) }));
            actor.SetPose(new[] { new Affine(Ahead) });
            AssertNear(0, 0, 5, actor.Locate("hips").Origin);
        }

        [Test]
        public void An_action_of_a_loaded_model_moves_its_hooks() {
            assets.Mount(CorpusGame);
            Actor monster =
                world.CreateActor(assets.LoadRig("models/fallen_general/fallen_general.smd"));
            Vec3 atRest = monster.Locate("HH_righthandweapon").Origin;
            monster.Play("普攻1起");
            world.Step(200);
            Assert.Greater(Vec3.Distance(atRest, monster.Locate("HH_righthandweapon").Origin),
                           0.5f);
        }

        [Test]
        public void An_instance_follows_its_actor_and_takes_a_scale_and_a_tint() {
            Actor actor = world.CreateActor();
            Instance instance = world.Start(EffectOf(Sprite), actor);
            actor.Move(Ahead, default(Quat));
            instance.SetScale(2);
            instance.SetTint(new Rgba(255, 0, 0, 255));
            Play(2);
            Quad quad = world.BuildDrawList().Quads.Single();
            AssertNear(0, 0, 5, quad.Center);
            AssertNear(2, 0, 0, quad.Right);
            Assert.AreEqual(new Rgba(255, 0, 0, 255), quad.Color);
            instance.FadeOut(100);
            Assert.AreEqual(instance,
                            Play(12).Single(item => item.Kind == EventKind.EffectEnd).Instance);
        }

        [Test]
        public void A_model_is_handed_over() {
            world.Start(assets.LoadEffect("gfx/starter/arrow_fly.effect.json"), Ahead);
            Play(2);
            Handover arrow = world.BuildDrawList().Handovers.Single();
            Assert.AreEqual(RendererKind.Model, arrow.Kind);
            Assert.AreEqual("starter/arrow.glb", arrow.Model);
            AssertNear(0, 0, 5, arrow.Transform.Origin);
        }

        [Test]
        public void Decals_the_owner_and_the_hosts_own_are_handed_over() {
            Actor actor = world.CreateActor(position: Ahead);
            world.Start(Format2EffectOf(
                            "{'renderer': {'type': 'decal', 'project': true}}",
                            "{'renderer': {'type': 'owner', 'speed': 0.5}}",
                            "{'renderer': {'type': 'host', 'kind': 'fog', 'description': 'thin'}}"),
                        actor);
            Play(2);
            var handed = world.BuildDrawList().Handovers.ToDictionary(item => item.Kind);
            Assert.IsNull(handed[RendererKind.Decal].Model ?? handed[RendererKind.Decal].HostKind);
            Assert.AreEqual(actor, handed[RendererKind.Owner].Owner);
            Assert.AreEqual(0.5f, handed[RendererKind.Owner].OwnerSpeed);
            Assert.AreEqual("fog", handed[RendererKind.Host].HostKind);
            Assert.AreEqual("thin", handed[RendererKind.Host].HostDescription);
        }

        [Test]
        public void The_table_holds_each_material_of_the_batches_once() {
            CastFireball();
            CastFireball();
            Play(30);
            DrawList list = world.BuildDrawList();
            Assert.Greater(list.Materials.Count, 1);
            CollectionAssert.AreEquivalent(list.Batches.Select(item => item.Surface.Id).Distinct(),
                                           list.Materials.Select(item => item.Id));
            foreach (Batch batch in list.Batches)
                Assert.AreEqual(batch.Surface, list.Materials[batch.MaterialIndex]);
        }

        [Test]
        public void Copies_of_a_draw_list_equal_its_items() {
            CastFireball();
            Play(30);
            DrawList list = world.BuildDrawList();
            var quads = new Quad[list.Quads.Count];
            var vertices = new Vertex[list.Vertices.Count];
            var indices = new uint[list.Indices.Count];
            list.CopyQuads(quads);
            list.CopyVertices(vertices);
            list.CopyIndices(indices);
            Assert.That(quads, Is.Not.Empty.And.EqualTo(list.Quads.ToArray()));
            Assert.That(vertices, Is.Not.Empty.And.EqualTo(list.Vertices.ToArray()));
            Assert.AreEqual(list.Indices.ToArray(), indices);
            Assert.Throws<ArgumentException>(() => list.CopyQuads(new Quad[quads.Length - 1]));
        }

        [TestCase(0)]
        [TestCase(2)]
        public void The_ground_is_asked_and_what_it_throws_comes_out_of_the_frame(int threads) {
            bool broken = true;
            GroundHeight ground = (Vec3 point, ref Vec3 normal) => {
                if (broken) throw new DivideByZeroException();
                return point.Z / 2;
            };
            world = new World(new WorldOptions { Ground = ground, Threads = threads });
            Effect effect = EffectOf(Dropped);
            for (int i = 0; i < 200; i++) world.Start(effect, Ahead);
            Assert.Throws<DivideByZeroException>(() => Frame());
            broken = false;
            world.Start(effect, new Vec3(0, 0, 4));
            AssertNear(0, 2, 4, Frame().Quads.Single(quad => quad.Center.Z < 4.5).Center);
        }

        [Test]
        public void A_callback_can_neither_use_nor_dispose_its_world() {
            foreach (Action misuse in new Action[] { () => world.Step(1), () => world.Dispose() }) {
                world = new World(new WorldOptions { Ground = (Vec3 point, ref Vec3 normal) => {
                    misuse();
                    return 0;
                } });
                world.Start(EffectOf(Dropped), Ahead);
                Assert.Throws<InvalidOperationException>(() => Frame());
                Assert.AreEqual(1, world.Stats.Instances);
            }
        }

        DrawList Frame() {
            world.Step(FrameMs);
            return world.BuildDrawList();
        }
    }
}
