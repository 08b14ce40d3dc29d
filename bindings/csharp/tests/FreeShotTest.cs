using System;
using System.Linq;
using NUnit.Framework;

namespace Cantrip.Tests {
    public class FreeShotTest : Fixture {
        static readonly Vec3 Muzzle = new Vec3(0, 1, 0), Forward = new Vec3(0, 0, 1);
        static readonly Box Body =
            new Box { Min = new Vec3(-0.5f, 0, -0.5f), Max = new Vec3(0.5f, 2, 0.5f) };

        [Test]
        public void A_shot_passes_an_ally_and_names_the_part_that_it_hits() {
            var neck = new RigJoint { Name = "neck", Parent = -1, Rest = new Affine(Muzzle) };
            var head = new RigHitbox { Name = "head", Joint = "neck", Radius = 0.5f };
            world.CreateActor(position: new Vec3(0, 0, 3), bounds: Body, team: 1);
            using (Rig rig = Rig.Create(new[] { neck }, hitboxes: new[] { head })) {
                Actor foe = world.CreateActor(rig, new Vec3(0, 0, 6));
                world.Cast(Dart());
                WorldEvent blow = Play(60).Single(item => item.Kind == EventKind.Damage);
                Assert.AreEqual(foe, blow.Target);
                Assert.AreEqual("head", foe.PartName(blow.Part));
                AssertNear(0, 1, 5.5f, blow.Position);
                AssertNear(0, 0, -1, blow.Normal);
            }
        }

        [Test]
        public void A_wall_stops_a_shot_and_its_aim_line() {
            UseWalls((Vec3 from, Vec3 to, float radius, out float fraction, out Vec3 normal) => {
                fraction = (4 - radius - from.Z) / (to.Z - from.Z);
                normal = new Vec3(0, 0, -1);
                return fraction >= 0 && fraction <= 1;
            });
            var line = new Vec3[100];
            Assert.AreEqual(3.9, line[world.PredictPath(Dart(), line) - 1].Z, 0.002);
            world.Cast(Dart());
            Assert.AreEqual(Cause.Level, Play(60).Single(item => item.Kind == EventKind.Hit).Cause);
        }

        [Test]
        public void What_the_walls_throw_comes_out_of_the_step() {
            UseWalls((Vec3 from, Vec3 to, float radius, out float fraction, out Vec3 normal) => {
                throw new FormatException();
            });
            world.Cast(Dart());
            Assert.Throws<FormatException>(() => Play(30));
        }

        [TestCase(true)]
        [TestCase(false)]
        public void A_charge_goes_where_it_was_last_aimed_unless_interrupted(bool released) {
            world.CreateActor(position: new Vec3(5, 0, 0), bounds: Body);
            Attack charge = world.Cast(Dart(", 'hold': {'type': 'charge', 'charge_ms': 100}"));
            Play(30);
            charge.SetAim(new Vec3(1, 0, 0));
            if (released) charge.Release();
            if (!released) charge.Interrupt();
            Assert.AreEqual(released ? new[] { 1f } : new float [0],
                            Play(60)
                                .Where(item => item.Kind == EventKind.Damage)
                                .Select(item => item.Charge)
                                .ToArray());
        }

        void UseWalls(WallSweep walls) {
            world.Dispose();
            world = new World(new WorldOptions { Walls = walls });
        }

        CastOptions Dart(string more = "") {
            string text =
                "{'kind': 'skill', 'shot': {'type': 'projectile', 'damage': 3}" + more + "}";
            return new CastOptions {
                Skill = assets.LoadSkill(Write($"{Guid.NewGuid()}.skill.json", text)),
                Origin = Muzzle, Aim = Forward, AimMode = AimMode.Direction, Team = 1
            };
        }
    }
}
