using System.Linq;
using NUnit.Framework;

namespace Cantrip.Tests {
    public class InstanceTest : Fixture {
        const string Burst = "{'spawn': {'burst': {'parameter': 'power', 'times': 10}}}";
        const string Stream = "{'spawn': {'rate': 600}, 'life_ms': 5000, 'speed': 0}";
        static readonly Vec3 Ahead = new Vec3(0, 0, 20), Aside = new Vec3(2, 0, 20);

        [Test]
        public void A_parameter_reaches_its_own_instance_alone() {
            Effect effect = Format2EffectOf(Burst);
            Instance strong = world.Start(effect, Ahead), plain = world.Start(effect, Ahead);
            Assert.IsTrue(strong.SetNumber("power", 3));
            Assert.IsFalse(plain.SetNumber("might", 3));
            Assert.IsFalse(plain.SetNumber("power", float.NaN));
            Play(2);
            Assert.AreEqual(30 + 10, world.Stats.Particles);
        }

        [Test]
        public void An_attacks_parameter_reaches_the_effect_of_its_hit() {
            Format2EffectOf(Burst);
            Skill skill = assets.LoadSkill(
                Write("gfx/sgc/dart.skill.json",
                      "{'flight_ms': 100, 'hit': {'effect': 'format_2.effect.json'}}"));
            Attack attack =
                world.Cast(new CastOptions { Skill = skill, Origin = Aside, Point = Ahead });
            Assert.IsTrue(attack.SetNumber("power", 4));
            Play(30);
            Assert.AreEqual(40, world.Stats.Particles);
        }

        [Test]
        public void Emission_stops_and_resumes_at_its_rate() {
            Instance instance = world.Start(Format2EffectOf(Stream), Ahead);
            Play(10);
            int before = world.Stats.Particles;
            instance.StopEmitting();
            Play(10);
            Assert.AreEqual(before, world.Stats.Particles);
            instance.ResumeEmitting();
            Play(10);
            Assert.AreEqual(before + 100, world.Stats.Particles, 1);
        }

        [Test]
        public void
        A_marked_move_leaves_no_particles_on_its_way([Values(false, true)] bool onActor,
                                                     [Values(false, true)] bool marked) {
            Effect effect = Format2EffectOf(Stream);
            Actor actor = world.CreateActor(position: Ahead);
            Instance instance = onActor ? world.Start(effect, actor) : world.Start(effect, Ahead);
            Play(3);
            actor.Move(Aside, default(Quat));
            if (!onActor) instance.Move(Aside, default(Quat));
            if (marked && onActor) actor.MarkTeleport();
            if (marked && !onActor) instance.MarkTeleport();
            Play(1);
            Assert.AreEqual(!marked, world.BuildDrawList().Quads.Any(quad => quad.Center.X > 0.1 &&
                                                                             quad.Center.X < 1.9));
        }

        [Test]
        public void Shifting_the_origin_moves_actors_and_particles() {
            Actor actor = world.CreateActor(position: Aside);
            world.Start(Format2EffectOf("{'spawn': {'burst': 1}, 'speed': 0}"), Ahead);
            Play(2);
            Vec3 at = world.BuildDrawList().Quads.Single().Center;
            world.ShiftOrigin(new Vec3(1, 2, 3));
            AssertNear(1, -2, 17, actor.Locate("").Origin);
            AssertNear(at.X - 1, at.Y - 2, at.Z - 3, world.BuildDrawList().Quads.Single().Center);
            Assert.Throws<CantripException>(() => world.ShiftOrigin(new Vec3(float.NaN, 0, 0)));
        }
    }
}
