using System;
using System.Diagnostics;
using System.IO;
using System.Linq;
using NUnit.Framework;

namespace Cantrip.Tests {
    /// <summary>A world, the starter library and a scratch folder.</summary>
    public abstract class Fixture {
        protected const double FrameMs = 1000.0 / 60;
        protected const string Monster = "models/fallen_general/兵殇将军.bon";
        protected static readonly string Built =
            Path.GetDirectoryName(typeof(Fixture).Assembly.Location);
        protected static readonly string Root = Path.GetFullPath(Built + "/../..");
        protected static readonly string Starter = Root + "/assets";
        protected static readonly string Command = Root + "/build/cantrip";

        protected string scratch;
        protected Assets assets;
        protected World world;

        protected static string CorpusGame {
            get {
                string corpus = Environment.GetEnvironmentVariable("CANTRIP_CORPUS");
                if (string.IsNullOrEmpty(corpus)) Assert.Ignore("CANTRIP_CORPUS is not set");
                return corpus + "/game";
            }
        }

        [SetUp]
        public void Open() {
            scratch =
                Directory.CreateDirectory($"{Path.GetTempPath()}cantrip-{Guid.NewGuid()}").FullName;
            assets = new Assets();
            assets.Mount(Starter);
            world = new World();
        }

        [TearDown]
        public void Close() {
            world.Dispose();
            assets.Dispose();
            Directory.Delete(scratch, true);
        }

        /// <summary>Gives both of the program's outputs.</summary>
        protected static string Run(int status, string program, params string[] arguments) {
            var start =
                new ProcessStartInfo(program, string.Join(" ", arguments.Select(a => $"\"{a}\""))) {
                    UseShellExecute = false,
                    RedirectStandardOutput = true,
                    RedirectStandardError = true,
                };
            using (Process process = Process.Start(start)) {
                var complaints = process.StandardError.ReadToEndAsync();
                string output = process.StandardOutput.ReadToEnd() + complaints.Result;
                process.WaitForExit();
                Assert.AreEqual(status, process.ExitCode, output);
                return output;
            }
        }

        protected static void AssertNear(float x, float y, float z, Vec3 actual) {
            Assert.Less(Vec3.Distance(new Vec3(x, y, z), actual), 1e-4f, $"it is at {actual}");
        }

        /// <summary>Apostrophes stand for quotation marks.</summary>
        protected string Write(string path, string text) {
            string file = $"{scratch}/{path}";
            Directory.CreateDirectory(Path.GetDirectoryName(file));
            File.WriteAllText(file, text.Replace('\'', '"'));
            return file;
        }

        protected Effect EffectOf(params string[] elements) {
            string text = "{'kind': 'effect', 'elements': [" + string.Join(", ", elements) + "]}";
            return assets.LoadEffect(Write($"gfx/{Guid.NewGuid()}.effect.json", text));
        }

        /// <summary>Its one parameter is "power", which is 1 by default.</summary>
        protected Effect Format2EffectOf(params string[] elements) {
            string text = "{'format': 2, 'kind': 'effect', 'parameters': {'power': 1}, " +
                          "'elements': [" + string.Join(", ", elements) + "]}";
            Write("gfx/format_2.effect.json", text);
            assets.Mount(scratch);
            return assets.LoadEffect("gfx/format_2.effect.json");
        }

        protected Attack CastFireball() {
            Actor target = world.CreateActor(position: new Vec3(0, 0, 9));
            return world.Cast(assets.LoadSkill("fireball"), world.CreateActor(), target);
        }

        protected WorldEvent[] Play(int frames) {
            return Enumerable.Range(0, frames)
                .SelectMany(frame => {
                    world.Step(FrameMs);
                    return world.Events;
                })
                .ToArray();
        }
    }
}
