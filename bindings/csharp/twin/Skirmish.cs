using System;
using System.Linq;

namespace Cantrip.Twin {
    /// <summary>The scene of skirmish.c, through the C# layer.</summary>
    public sealed class Skirmish : IDisposable {
        const int Skills = 16, Joints = 24, Poses = 8, RankLength = 25;

        readonly Skill[] skills;
        readonly Affine[][] poses;
        readonly Affine[] allPoses;
        readonly Actor[] fighters;
        readonly PoseBatch crowd;
        readonly int castFrames;
        int frame, casts;

        public Skirmish(string starter, int fighterCount, int castFrames, int threads = 0,
                        bool batched = true) {
            this.castFrames = castFrames;
            using (var assets = new Assets()) {
                assets.Mount(starter);
                skills =
                    Enumerable.Range(1, Skills).Select(id => assets.LoadSkill($"{id}")).ToArray();
            }
            poses = Enumerable.Range(0, Poses).Select(PoseOf).ToArray();
            allPoses = poses.SelectMany(pose => pose).ToArray();
            var joints = poses[0].Select(
                (rest, i) =>
                    new RigJoint { Name = $"joint{i}", Parent = (i + 1) / 2 - 1, Rest = rest });
            RigHook[] hooks = { new RigHook { Name = "HH_righthand", Joint = Joints - 1 },
                                new RigHook { Name = "HH_chest", Joint = Joints / 2 } };
            World = new World(new WorldOptions { Seed = 7, Threads = threads });
            crowd = batched ? new PoseBatch(World) : null;
            fighters = new Actor[fighterCount];
            using (Rig rig = Rig.Create(joints, hooks)) {
                for (int i = 0; i < fighterCount; i++) fighters[i] = World.CreateActor(rig);
            }
        }

        public World World { get; }

        public void Dispose() => World.Dispose();

        public ulong Frame() {
            Direct();
            World.SetView(new View { Position = new Vec3(4, 3, 2) });
            World.Step(1000.0 / 60);
            frame++;

            ulong sum = 0;
            foreach (WorldEvent item in World.Events) sum += (ulong)item.Kind + item.Target.Id;
            foreach (SoundCommand sound in World.Sounds) sum += (ulong)sound.Action + sound.Voice;
            foreach (Batch batch in World.BuildDrawList().Batches) {
                sum += (ulong)batch.Count + (ulong)batch.Surface.Blend.Destination;
            }
            return sum;
        }

        static Affine[] PoseOf(int pose) {
            return Enumerable.Repeat(new Affine(new Vec3(pose / 64f, 0.25f, 0)), Joints).ToArray();
        }

        void Direct() {
            for (int i = 0; i < fighters.Length; i++) {
                int x = i / 2 % RankLength * 3, z = i / 2 / RankLength * 28 + i % 2 * 14;
                var position = new Vec3(x, 0, z);
                var facing = new Quat(0, i % 2, 0, 1 - i % 2);
                int pose = (frame + i) % Poses;
                if (crowd != null) {
                    crowd.Add(fighters[i], position, facing, pose * Joints, Joints);
                } else {
                    fighters[i].Move(position, facing);
                    fighters[i].SetPose(poses[pose]);
                }
            }
            crowd?.Apply(allPoses);
            if (castFrames == 0) return;
            for (int i = frame % castFrames; i < fighters.Length; i += castFrames) {
                World.Cast(skills[casts++ % Skills], fighters[i], fighters[i ^ 1]);
            }
        }
    }
}
