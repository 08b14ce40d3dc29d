using Cantrip.Interop;

namespace Cantrip {
    /// <summary>
    /// The whole state of one voice. A voice gets one start, any number of updates, and then one
    /// stop or one release.
    /// </summary>
    public unsafe struct SoundCommand {
        internal static readonly ItemReader<SoundCommand> Read = (world, items, index) =>
            new SoundCommand(world.LastingTexts, (CtSoundCommand*)items + index);

        public readonly VoiceAction Action;
        public readonly ulong Voice;
        /// <summary>For Assets.ReadFile; empty for an audio event.</summary>
        public readonly string Path;
        /// <summary>Empty for a file.</summary>
        public readonly string AudioEvent;
        public readonly bool Loop;
        /// <summary>Not positional, and never out of range.</summary>
        public readonly bool Flat;
        public readonly Vec3 Position;
        /// <summary>Metres a second.</summary>
        public readonly Vec3 Velocity;
        /// <summary>0 to 1, before distance.</summary>
        public readonly float Volume;
        /// <summary>The playback rate; 1 is the file's own.</summary>
        public readonly float Pitch;
        public readonly float MinDistance, MaxDistance, ElapsedMs;

        SoundCommand(TextCache texts, CtSoundCommand* command) {
            Action = command->Action;
            Voice = command->Voice.Id;
            Path = texts.Of(command->Path, (ulong)command->Path);
            AudioEvent = texts.Of(command->Event, (ulong)command->Event);
            Loop = command->Loop;
            Flat = command->Flat;
            Position = command->Position;
            Velocity = command->Velocity;
            Volume = command->Volume;
            Pitch = command->Pitch;
            MinDistance = command->MinDistance;
            MaxDistance = command->MaxDistance;
            ElapsedMs = command->ElapsedMs;
        }

        /// <summary>The volume that reaches a listener.</summary>
        public float GainAt(Vec3 listener) {
            if (Flat) return Volume;
            float distance = Vec3.Distance(listener, Position);
            return Volume * Api.ct_sound_gain(distance, MinDistance, MaxDistance);
        }
    }
}
