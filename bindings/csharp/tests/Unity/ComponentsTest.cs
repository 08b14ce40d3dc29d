using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Text.RegularExpressions;
using Cantrip.Samples;
using Cantrip.Unity;
using NUnit.Framework;
using UnityEngine;

namespace Cantrip.Tests {
    /// <summary>The sample, against the stand-in for Unity's API.</summary>
    public class ComponentsTest : Fixture {
        readonly HashSet<MonoBehaviour> started = new HashSet<MonoBehaviour>();
        CastSample sample;

        static CantripWorld Stage => All<CantripWorld>().Single();

        [SetUp]
        public void AddSample() {
            Debug.Lines.Clear();
            Time.time = 0;
            UnityEngine.Rendering.GraphicsSettings.currentRenderPipeline = null;
            Application.streamingAssetsPath = scratch;
            Application.temporaryCachePath = Directory.CreateDirectory(scratch + "/cache").FullName;
            Run(0, "ln", "-s", Starter, $"{scratch}/{CantripWorld.StarterFolder}");
            new GameObject("Camera").AddComponent<Camera>().transform.position =
                new Vector3(0, 1, -10);
            sample = new GameObject("Sample").AddComponent<CastSample>();
        }

        [TearDown]
        public void ClearScene() {
            foreach (GameObject item in All<GameObject>()) Object.Destroy(item);
            File.Delete($"{scratch}/{CantripWorld.StarterFolder}");
            Object[] leaked = All<Object>();
            Object.Alive.Clear();
            Assert.IsEmpty(leaked);
            Assert.IsEmpty(Directory.GetFiles(Application.temporaryCachePath));
        }

        [Test]
        public void The_sample_is_drawn_and_heard_and_hits_the_foes_chest() {
            Frames(40);
            Material[] materials = All<MeshRenderer>().Single().sharedMaterials;
            Assert.Greater(materials.Length, 1);
            Assert.AreEqual(materials.Length, All<Mesh>().Single().subMeshCount);
            Assert.AreEqual(materials.Length,
                            All<MeshRenderer>()
                                .Single()
                                .Blocks.Where(block => block.Key < materials.Length)
                                .Select(block => block.Value)
                                .Distinct()
                                .Count());
            Assert.IsTrue(
                materials.Any(m => m.Floats["_SrcBlend"] == 1 && m.Floats["_DstBlend"] == 1));
            string shader = File.ReadAllText(
                Root + "/bindings/csharp/unity/Runtime/Resources/CantripEffect.shader");
            CollectionAssert.AreEquivalent(
                Regex.Matches(shader, @"(_\w+) \(.*, Float\)").Select(m => m.Groups[1].Value),
                materials[0].Floats.Keys);
            AudioSource source = All<AudioSource>().Single();
            Assert.IsTrue(source.isPlaying && source.volume > 0);
            Assert.AreEqual("OGGVORBIS", source.clip.name);
            Frames(40);
            Assert.AreEqual(new[] { "hit at (3.5, 1.3, 0)" }, Debug.Lines);
        }

        [Test]
        public void Every_starter_skill_lands_without_a_warning() {
            sample.everySeconds = float.MaxValue;
            Frames(1);
            CantripActor[] actors = All<CantripActor>();
            actors[1].transform.position = new Vector3(-1.5f, 0, 0); // within a cleave's reach
            actors[1].MarkTeleport();
            Frames(1);
            var waiting = new HashSet<Attack>(
                Directory.GetFiles(Starter + "/gfx/sgc", "*.json")
                    .Select(file =>
                                actors[0].Cast(Path.GetFileName(file).Split('.')[0], actors[1])));
            foreach (Attack attack in waiting) attack.Release();
            Assert.Greater(waiting.Count, 10);
            Stage.Happened += item => {
                if (item.Kind == EventKind.Hit || item.Kind == EventKind.Bounce)
                    waiting.Remove(item.Attack);
            };
            Frames(300);
            Assert.IsEmpty(waiting);
            Assert.IsEmpty(Debug.Lines.Where(line => !Regex.IsMatch(line, "^hit")));
        }

        [TestCase(0, 0, true, Cause.Contact)]
        [TestCase(1, 0, true, Cause.Level)]
        [TestCase(0, 1, true, Cause.None)]
        [TestCase(0, 0, false, Cause.None)]
        public void An_aimed_shot_meets_walls_and_enemies(int walls, int team, bool hittable,
                                                          Cause expected) {
            sample.everySeconds = float.MaxValue;
            Frames(1);
            CantripActor[] actors = All<CantripActor>();
            Stage.walls = walls;
            actors[0].team = 1;
            actors[1].team = team;
            actors[1].hittable = hittable;
            Attack bolt = actors[0].Cast("piercing_bolt", new Vector3(3.5f, 0, 0), AimMode.Level);
            Cause met = Cause.None;
            Stage.Happened += item => {
                if (item.Attack == bolt && item.Kind == EventKind.Hit) met = item.Cause;
            };
            Frames(60);
            Assert.AreEqual(expected, met);
        }

        [Test]
        public void Without_the_starter_library_the_error_names_the_menu() {
            Application.streamingAssetsPath = scratch + "/cache";
            Assert.Catch(() => Frames(1));
            StringAssert.Contains("Tools > Cantrip", Debug.Lines.Single());
        }

        [Test]
        public void Sounds_loaded_ahead_are_decoded_before_they_play() {
            Frames(3);
            Assert.AreEqual(2, All<AudioClip>().Length);
            Assert.IsEmpty(Directory.GetFiles(Application.temporaryCachePath));
        }

        [TestCase("RIFF", "WAV")]
        [TestCase("ID3x", "MPEG")]
        [TestCase("fLaC", "UNKNOWN")]
        public void A_sound_is_decoded_by_its_first_bytes(string magic, string type) {
            Frames(1);
            string game = Path.Combine(Application.temporaryCachePath, "game");
            File.WriteAllText(Directory.CreateDirectory(game + "/sfx").FullName + "/a.snd", magic);
            Stage.Assets.Mount(game);
            Stage.World.Start(EffectOf("{'type': 'sound', 'path': 'a.snd'}"), new Vec3());
            Frames(3);
            CollectionAssert.Contains(All<AudioClip>().Select(clip => clip.name).ToArray(), type);
        }

        [Test]
        public void A_handler_that_throws_is_logged_and_later_events_still_come() {
            Frames(1);
            Stage.Drawn += list => { throw new System.Exception("drawn"); };
            Stage.Happened += item => { throw new System.Exception($"{item.Kind}"); };
            Frames(80);
            CollectionAssert.IsSubsetOf(new[] { "error: drawn", "error: Hit", "error: Damage" },
                                        Debug.Lines);
        }

        [Test]
        public void A_ground_that_comes_too_late_is_refused() {
            Frames(1);
            Assert.Throws<System.InvalidOperationException>(() => Stage.Ground = null);
        }

        [Test]
        public void A_hook_follows_its_transform() {
            Frames(1);
            CantripActor mage = All<CantripActor>()[0];
            mage.hooks[0].joint.localPosition = new Vector3(0, 3, 0);
            Frames(1);
            AssertNear(-3.4f, 3.3f, -0.4f, mage.Actor.Locate("HH_righthand").Origin);
        }

        [Test]
        public void A_shifted_origin_moves_the_actors_at_once() {
            Frames(1);
            Actor mage = All<CantripActor>()[0].Actor;
            Vec3 hand = mage.Locate("HH_righthand").Origin;
            Stage.ShiftOrigin(new Vector3(10, 0, 0));
            AssertNear(hand.X - 10, hand.Y, hand.Z, mage.Locate("HH_righthand").Origin);
        }

        [Test]
        public void Only_a_reflection_mask_has_its_alpha_ignored() {
            Frames(1);
            Stage.Assets.Mount(CorpusGame + "/../npcs");
            Actor guard = Stage.World.CreateActor(
                Stage.Assets.LoadRig("models/npcs/npc/卫兵npc1/卫兵npc1.ecm"));
            Stage.World.Start(Format2EffectOf("{'renderer': {'type': 'owner'}}",
                                              "{'material': 'starter/glow.png'}"),
                              guard);
            Frames(2);
            Material[] materials = All<MeshRenderer>().Single().sharedMaterials;
            Assert.IsTrue(materials.Any(IsOpaque));
            Assert.IsFalse(IsOpaque(materials.Last()));
        }

        static bool IsOpaque(Material material) => ((byte[])material.Textures["ct_map0"].Pixels)
                                                       .Where((_, i) => i % 4 == 3)
                                                       .All(a => a == 255);

        Material[] MaterialsOfFeatures() {
            Frames(1);
            Stage.World.Start(
                Format2EffectOf(
                    "{'material': {'soft_edge': true, 'layer': -1}}",
                    "{'material': {'blend': 'subtract', 'cull': 'back', 'intensity': [2, 3], " +
                        "'mask': {'texture': 'starter/noise.png', 'wrap': 'mirror'}}}",
                    "{'material': {'distort': true}}"),
                new Vec3());
            Frames(2);
            return All<MeshRenderer>().Single().sharedMaterials;
        }

        [Test]
        public void The_built_in_pipeline_has_features_soft_edges_and_distortion() {
            Material[] materials = MaterialsOfFeatures();
            Assert.AreEqual(new[] { "CantripEffect", "CantripEffect", "CantripGrab" },
                            materials.Select(m => m.ShaderName).ToArray());
            Assert.AreEqual((int)Feature.Soft, materials[0].Features);
            Assert.AreEqual(DepthTextureMode.Depth, Camera.main.depthTextureMode);
            Assert.AreEqual(new[] { 0, 1, 1 }, materials.Select(m => m.Keywords.Count).ToArray());
            Assert.AreEqual(2, materials[1].Floats["_BlendOp"]);
            Assert.AreEqual(2, materials[1].Floats["_Cull"]);
            Assert.AreEqual(TextureWrapMode.Mirror, materials[1].Textures["ct_map1"].wrapMode);
            float[] shadings =
                All<Texture2D>().Select(each => each.Pixels).OfType<float[]>().Single();
            Assert.AreEqual(2.5, shadings[31], 0.5);
        }

        [Test]
        public void Another_pipeline_has_neither_until_it_is_said_to_have_their_textures() {
            UnityEngine.Rendering.GraphicsSettings.currentRenderPipeline =
                new UnityEngine.Rendering.RenderPipelineAsset();
            Material[] materials = MaterialsOfFeatures();
            Assert.AreEqual(2, materials.Length);
            Assert.AreEqual(0, materials[0].Features);
        }

        [Test]
        public void A_handler_may_disable_the_world_and_it_starts_afresh() {
            Frames(1);
            Stage.Happened += item => Stage.enabled = false;
            World first = Stage.World;
            Frames(20);
            Assert.IsTrue(first.IsDisposed);
            Assert.Throws<System.InvalidOperationException>(() => Stage.Load("fireball"));
            Stage.enabled = true;
            Frames(1);
            Assert.AreEqual(2, Stage.World.Stats.Actors);
        }

        [Test]
        public void A_disabled_actor_leaves_the_world_and_comes_back() {
            Frames(2);
            CantripActor foe = All<CantripActor>()[1];
            foreach (int count in new[] { 1, 2 }) {
                foe.enabled = count == 2;
                Frames(2);
                Assert.AreEqual(count, Stage.World.Stats.Actors);
            }
        }

        [Test]
        public void A_hook_on_another_object_is_told_once_and_stops_only_its_actor() {
            Frames(1);
            CantripActor stray = new GameObject("Stray").AddComponent<CantripActor>();
            stray.hooks = new[] { new Place { name = "hand", joint = sample.transform } };
            Frames(80);
            Assert.AreEqual(
                new[] { "error: \"hand\" is on \"Sample\", which is not below \"Stray\"",
                        "hit at (3.5, 1.3, 0)" },
                Debug.Lines);
        }

        [Test]
        public void A_missing_texture_or_sound_warns_once_and_the_rest_plays() {
            Frames(1);
            Effect effect = EffectOf("{'type': 'sprite', 'texture': 'none.png'}",
                                     "{'type': 'sound', 'path': 'none.wav'}");
            for (int i = 0; i < 2; i++) {
                Stage.World.Start(effect, new Vec3());
                Frames(2);
            }
            Assert.AreEqual(new[] { "none.png", "none.wav" },
                            Debug.Lines.Select(line => Regex.Match(line, @"none\.\w+").Value)
                                .OrderBy(name => name)
                                .ToArray());
            Assert.IsNotNull(
                All<MeshRenderer>().Single().sharedMaterials.Single().Textures["ct_map0"]);
        }

        static T[] All<T>() => Object.Alive.OfType<T>().ToArray();

        void Frames(int count) {
            for (int i = 0; i < count; i++) {
                Time.time += Time.deltaTime;
                foreach (MonoBehaviour script in All<MonoBehaviour>().Where(started.Add))
                    script.SendMessage("Start");
                foreach (string phase in new[] { "Update", "LateUpdate" }) {
                    foreach (var script in All<MonoBehaviour>().Where(s => s.enabled))
                        script.SendMessage(phase);
                }
            }
        }
    }
}
