using System.IO;
using System.Text.RegularExpressions;
using NUnit.Framework;

namespace Cantrip.Tests {
    public class ExampleTest : Fixture {
        static readonly string Example = Built + "/Cast.exe";

        [Test]
        public void A_starter_skill_flies_from_hand_to_chest() {
            string output = Run(0, "mono", Example, Starter, "fireball");
            StringAssert.Contains("200 ms  Flying at (0.4, 1.3, 0.3)", output);
            StringAssert.Contains("Hit at (0, 1.3, 15)", output);
            StringAssert.Contains("Sound sfx/starter/fire_hit.ogg", output);
        }

        // The place is that of HH_righthandweapon in the corpus's EXPECTED.md.
        [Test]
        public void The_first_skill_of_the_corpus_leaves_the_monsters_hand() {
            string output = Run(0, "mono", Example, CorpusGame, "gfx/sgc/first_cast.sgc", Monster);
            StringAssert.Contains("Flying at (0.8045, 1.1762, 0.2652)", output);
            StringAssert.Contains("Sound sfx/Monster/技能/飞火球.wav", output);
        }

        [TestCase("README.md", "exe")]
        [TestCase("unity/README.md", "library")]
        public void The_code_on_a_page_compiles(string page, string kind) {
            string text = File.ReadAllText($"{Root}/bindings/csharp/{page}");
            string code =
                Regex.Match(text, "```csharp(.*?)```", RegexOptions.Singleline).Groups[1].Value;
            StringAssert.Contains("Cast(", code);
            Run(0, "mcs", "-warnaserror", $"-target:{kind}", $"-out:{scratch}/page",
                $"-lib:{Built}", "-r:Cantrip.dll,Cantrip.Unity.dll,UnityStandIn.dll",
                Write("page.cs", code));
        }

        [Test]
        public void A_missing_skill_is_a_message_and_status_1() {
            StringAssert.Contains("firebal", Run(1, "mono", Example, Starter, "firebal"));
        }
    }
}
