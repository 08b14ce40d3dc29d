using Cantrip.Interop;

namespace Cantrip {
    /// <summary>
    /// The whole state of one voice. A voice gets one start, any number of updates, and then one
    /// stop or one release.
    /// </summary>
    public unsafe struct SoundCommand {
        internal static readonly ItemReader<SoundCommand> Read = (world, items, index) =>
            new SoundCommand(world.Texts, (CtSoundCommand*)items + index);

        readonly CtSoundCommand data;

        SoundCommand(TextCache texts, CtSoundCommand* command) {
            data = *command;
            Path = texts.Of(command->Path);
            AudioEvent = texts.Of(command->Event);
        }

        public VoiceAction Action => data.Action;
        public ulong Voice => data.Voice.Id;
        /// <summary>For Assets.ReadFile; empty for an audio event.</summary>
        public string Path { get; }
        /// <summary>Empty for a file.</summary>
        public string AudioEvent { get; }
        public bool Loop => data.Loop;
        /// <summary>Not positional, and never out of range.</summary>
        public bool Flat => data.Flat;
        public Vec3 Position => data.Position;
        /// <summary>Metres a second.</summary>
        public Vec3 Velocity => data.Velocity;
        /// <summary>0 to 1, before distance.</summary>
        public float Volume => data.Volume;
        /// <summary>The playback rate; 1 is the file's own.</summary>
        public float Pitch => data.Pitch;
        public float MinDistance => data.MinDistance;
        public float MaxDistance => data.MaxDistance;
        public float ElapsedMs => data.ElapsedMs;

        /// <summary>The volume that reaches a listener.</summary>
        public float GainAt(Vec3 listener) {
            if (Flat) return Volume;
            float distance = Vec3.Distance(listener, Position);
            return Volume * Api.ct_sound_gain(distance, MinDistance, MaxDistance);
        }
    }
}
