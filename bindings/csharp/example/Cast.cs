using System;
using Cantrip;

/// <summary>Casts a skill between two actors 15 m apart, and prints what happens.</summary>
static class Cast {
    static int Main(string[] args) {
        if (args.Length < 2 || args.Length > 3) {
            Console.Error.WriteLine("Usage: Cast.exe FOLDER_OR_ARCHIVE SKILL [MODEL]");
            return 2;
        }
        try {
            Play(args[0], args[1], args.Length > 2 ? args[2] : null);
            return 0;
        } catch (CantripException error) {
            Console.Error.WriteLine(error.Message);
            return 1;
        }
    }

    static Rig StickFigure() {
        var chest = new Affine(new Vec3(0, 1.3f, 0));
        var hand = new Affine(new Vec3(0.4f, 0, 0.3f));
        return Rig.Create(new[] { new RigJoint { Name = "HH_chest", Parent = -1, Rest = chest },
                                  new RigJoint { Name = "HH_righthand", Rest = hand } });
    }

    static void Play(string mount, string skillName, string model) {
        using (var assets = new Assets()) {
            using (var world = new World()) {
                assets.Warning += warning => Console.Error.WriteLine($"warning: {warning.Message}");
                assets.Mount(mount);
                Rig rig = model == null ? StickFigure() : assets.LoadRig(model);
                Actor caster = world.CreateActor(rig);
                Actor target = world.CreateActor(rig, new Vec3(0, 0, 15), new Quat(0, 1, 0, 0));
                Attack attack = world.Cast(assets.LoadSkill(skillName), caster, target);

                int mostQuads = 0;
                while (attack.Exists) {
                    world.Step(1000.0 / 60);
                    foreach (WorldEvent item in world.Events) {
                        Console.WriteLine($"{world.TimeMs,5:0} ms  {item.Kind} at {item.Position}");
                    }
                    foreach (SoundCommand sound in world.Sounds) {
                        if (sound.Action != VoiceAction.Start) continue;
                        Console.WriteLine($"{world.TimeMs,5:0} ms  Sound {sound.Path}");
                    }
                    mostQuads = Math.Max(mostQuads, world.BuildDrawList().Quads.Count);
                }
                Console.WriteLine($"at most {mostQuads} quads; hash {world.Hash:x16}");
            }
        }
    }
}
