using System;
using System.Runtime.InteropServices;

namespace Cantrip.Twin {
    /// <summary>skirmish.c, a whole frame to a call.</summary>
    public sealed class NativeSkirmish : IDisposable {
        const string Library = "cantrip-csharp-twin";

        readonly IntPtr scene;

        public NativeSkirmish(string starter, int fighterCount, int castFrames) {
            scene = skirmish_create(starter, fighterCount, castFrames);
            if (scene == IntPtr.Zero) throw new ArgumentException($"cannot play {starter}");
        }

        public ulong Hash => skirmish_hash(scene);

        public ulong Frame() => skirmish_frame(scene);
        public void Dispose() => skirmish_destroy(scene);

        [DllImport(Library)]
        static extern IntPtr skirmish_create(string starter, int fighterCount, int castFrames);
        [DllImport(Library)]
        static extern void skirmish_destroy(IntPtr scene);
        [DllImport(Library)]
        static extern ulong skirmish_frame(IntPtr scene);
        [DllImport(Library)]
        static extern ulong skirmish_hash(IntPtr scene);
    }
}
