using System.Globalization;
using System.Linq;
using System.Text.RegularExpressions;
using Cantrip.Twin;
using NUnit.Framework;

namespace Cantrip.Tests {
    public class HashTest : Fixture {
        [TestCase(0, false)]
        [TestCase(0, true)]
        [TestCase(3, true)]
        public void Every_frame_of_a_skirmish_is_that_of_a_C_program(int threads, bool batched) {
            using (var ours = new Skirmish(Starter, 16, 50, threads, batched)) {
                using (var twin = new NativeSkirmish(Starter, 16, 50)) {
                    for (int frame = 0; frame < 150; frame++) {
                        Assert.AreEqual(twin.Frame(), ours.Frame(), $"the lists of frame {frame}");
                        Assert.AreEqual(twin.Hash, ours.World.Hash, $"the hash of frame {frame}");
                    }
                    Assert.Greater(ours.World.Stats.Particles, 0);
                }
            }
        }

        [TestCase("fireball")]
        [TestCase("chain_lightning")]
        [TestCase("void_spiral")]
        public void A_starter_skill_has_the_hash_of_the_play_command(string skill) {
            CompareWithPlay(Starter, skill, "point");
        }

        [Test]
        public void A_skill_with_glTF_props_has_the_hash_of_the_play_command() {
            CompareWithPlay(Starter, "arrow_volley", "point");
        }

        [Test]
        public void The_first_cast_of_the_corpus_has_the_hash_of_the_play_command() {
            CompareWithPlay(CorpusGame, "gfx/sgc/first_cast.sgc", Monster);
        }

        static string Field(string json, string key) {
            return Regex.Match(json, $@"""{key}"": *(\[[^\]]*|""?[-\w.]*)")
                .Groups[1]
                .Value.Trim('"', '[');
        }

        static float Number(string text) => float.Parse(text, CultureInfo.InvariantCulture);

        static Vec3 Vector(string json, string key) {
            float[] parts = Field(json, key).Split(',').Select(Number).ToArray();
            return new Vec3(parts[0], parts[1], parts[2]);
        }

        // How the command folds each frame's hash into the one that it prints.
        static ulong Chain(ulong hash, ulong next) {
            hash = unchecked((hash ^ next) * 0x9E3779B97F4A7C15);
            return hash ^ (hash >> 32);
        }

        void CompareWithPlay(string mount, string skill, string model) {
            string stats = Run(0, Command, "play", "--assets", mount, skill, "--caster", model,
                               "--target", model, "--from", "0,0,0", "--to", "0,0,15", "--seed",
                               "5", "--fps", "50", "--time", "2400", "--stats");
            assets.Mount(mount);
            world = new World(new WorldOptions { Seed = 5, ReportMoves = true });
            world.SetView(new View { Position = Vector(stats, "position"),
                                     Forward = Vector(stats, "forward"),
                                     FovY = Number(Field(stats, "fov_y")), HeightPx = 540 });
            Rig rig = model == "point" ? null : assets.LoadRig(model);
            var up = new Vec3(0, 1, 0);
            Actor caster = world.CreateActor(rig, new Vec3(), Quat.FromAxis(up, 0));
            Actor target = world.CreateActor(rig, new Vec3(0, 0, 15),
                                             Quat.FromAxis(up, Interop.Api.ct_atan2(0, -15)));
            world.Cast(new CastOptions { Skill = assets.LoadSkill(skill), Caster = caster,
                                         Targets = new[] { new Target { Actor = target,
                                                                        Damage = 100 } } });
            ulong hash = 0, gameplay = 0;
            for (int frame = 0; frame < Number(Field(stats, "frames")); frame++) {
                world.Step(20);
                hash = Chain(hash, world.Hash);
                gameplay = Chain(gameplay, world.GameplayHash);
            }
            Assert.AreEqual(Field(stats, "gameplay_hash"), $"{gameplay:x16}");
            Assert.AreEqual(Field(stats, "hash"), $"{hash:x16}");
        }
    }
}
