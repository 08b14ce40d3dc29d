using System;
using System.Collections.Generic;
using System.IO;
using System.Text;
using NUnit.Framework;

namespace Cantrip.Tests {
    public class AssetsTest : Fixture {
        const string Dangling = "{'kind': 'skill', 'fly': {'effect': 'nowhere.effect.json'}}";

        [Test]
        public void A_broken_file_throws_with_its_name_and_line() {
            string file =
                Write("火.skill.json", "{'kind': 'skill',\n\n 'motion': {'type': 'sideways'}}");
            var error = Assert.Throws<CantripException>(() => assets.LoadSkill(file));
            Assert.AreEqual(Result.ErrorInvalid, error.Code);
            Assert.AreEqual(3, error.Line);
            StringAssert.EndsWith("火.skill.json", error.File);
            StringAssert.Contains("sideways", error.Message);
        }

        [Test]
        public void What_is_missing_throws_and_leaves_the_assets_working() {
            TestDelegate[] calls = {
                () => assets.Mount(scratch + "/none"), () => assets.LoadSkill("none"),
                () => assets.LoadEffect("none"),       () => assets.LoadRig("none"),
                () => assets.ReadFile("none"),         () => assets.TexturesOf("none")
            };
            foreach (TestDelegate call in calls) {
                Assert.AreEqual(Result.ErrorNotFound, Assert.Throws<CantripException>(call).Code);
            }
            Assert.IsNotNull(assets.LoadSkill("fireball"));
        }

        [Test]
        public void A_null_name_or_one_with_a_zero_byte_is_refused() {
            Assert.Throws<ArgumentNullException>(() => assets.Mount(null));
            Assert.Throws<ArgumentException>(() => assets.LoadSkill("fireball\0.exe"));
        }

        [Test]
        public void The_starter_character_loads_from_glTF() {
            using (var world = new World()) {
                Actor mage = world.CreateActor(assets.LoadRig("character"));
                Assert.Greater(mage.Locate("HH_head").Origin.Y, 1.4f);
            }
        }

        [Test]
        public void A_missing_reference_warns_a_handler_that_may_use_the_assets() {
            var warnings = new List<string>();
            assets.Warning += warning => {
                warnings.Add(warning.Message);
                assets.Dispose();
            };
            Assert.IsNotNull(assets.LoadSkill(Write("dangling.skill.json", Dangling)));
            Assert.AreEqual(1, warnings.Count);
            StringAssert.Contains("nowhere.effect.json", warnings[0]);
        }

        [Test]
        public void An_archive_is_mounted_like_a_folder() {
            Write("tree/gfx/sgc/dangling.skill.json", Dangling);
            Write("tree/gfx/textures/火.txt", "fire");
            Run(0, Command, "pck", "pack", scratch + "/tree", "--out", scratch + "/gfx.pck");
            assets.Mount(scratch + "/gfx.pck");
            Assert.IsNotNull(assets.LoadSkill("dangling"));
            Assert.AreEqual("fire",
                            Encoding.UTF8.GetString(assets.ReadFile("GFX/textures/火.txt")));
        }

        [Test]
        public void An_Effekseer_effect_has_the_textures_beside_it() {
            assets.Mount(CorpusGame + "/../effekseer/effects");
            Assert.IsNotNull(assets.LoadEffect("basic/Laser01.efkefc"));
            const string Texture = "basic/Texture/LaserMain01.png";
            CollectionAssert.Contains(assets.TexturesOf("basic/Laser01.efkefc"), Texture);
            Assert.IsNotEmpty(assets.ReadFile(Texture));
        }

        [Test]
        public void A_skill_lists_the_files_of_all_its_effects() {
            CollectionAssert.AreEqual(
                new[] { "sfx/starter/fire_cast.ogg", "sfx/starter/fire_hit.ogg" },
                assets.SoundsOf("fireball"));
            CollectionAssert.Contains(assets.TexturesOf("fireball"),
                                      "gfx/textures/starter/scorch.png");
        }

        [Test]
        public void A_picture_is_RGBA_from_the_top_and_a_short_one_throws() {
            // A TGA of one column, stored from the bottom as BGRA.
            byte[] file = { 0, 0, 2, 0,  0, 0, 0, 0, 0, 0, 0, 0, 1,
                            0, 2, 0, 32, 8, 1, 2, 3, 4, 5, 6, 7, 8 };
            File.WriteAllBytes(scratch + "/two.tga", file);
            assets.Mount(scratch);
            Picture picture = assets.LoadPicture("two.tga");
            Assert.AreEqual(new[] { 1, 2 }, new[] { picture.Width, picture.Height });
            Assert.AreEqual(new byte[] { 7, 6, 5, 8, 3, 2, 1, 4 }, picture.Pixels);
            for (int size = file.Length - 1; size >= 0; size--) {
                Array.Resize(ref file, size);
                Assert.AreEqual(
                    "cut", Assert.Throws<CantripException>(() => Picture.Decode(file, "cut")).File);
            }
        }
    }
}
