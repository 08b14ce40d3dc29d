namespace Cantrip {
    /// <summary>The height of the ground under a point. `normal` arrives pointing up.</summary>
    public delegate float GroundHeight(Vec3 point, ref Vec3 normal);

    /// <summary>
    /// Whether a sphere that moves in a line meets a wall: if so, after what fraction of the way,
    /// and the wall's normal there.
    /// </summary>
    public delegate bool WallSweep(Vec3 from, Vec3 to, float radius, out float fraction,
                                   out Vec3 normal);

    /// <summary>A field left at zero takes its default.</summary>
    public struct WorldOptions {
        public ulong Seed;
        public Capacity Capacity;
        /// <summary>
        /// By default the ground is at 0. It may not call the world, and with more than one thread
        /// it is called from several at once. What it throws comes out of the step or the draw
        /// list, once that has finished.
        /// </summary>
        public GroundHeight Ground;
        /// <summary>
        /// What stops free shots, besides the ground. It is called on the thread that steps, and
        /// is otherwise treated as Ground is.
        /// </summary>
        public WallSweep Walls;
        /// <summary>Free shots pass through Ground, as the floors are among the Walls.</summary>
        public bool WallsIncludeGround;
        /// <summary>How many step the effects, counting the caller's.</summary>
        public int Threads;
        /// <summary>Mirrors X in all that goes in and comes out. Unity is left-handed.</summary>
        public bool RightHanded;
        /// <summary>Gives audio events, for FMOD or Wwise, in place of sound files.</summary>
        public bool AudioEvents;
        /// <summary>Gives a Move event for every flying shot on every step.</summary>
        public bool ReportMoves;
    }
}
