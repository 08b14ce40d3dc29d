using System;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;
using System.Threading;
using Cantrip.Interop;

namespace Cantrip {
    /// <summary>
    /// Everything that is cast and played. Each frame, hand over poses and the view, call Step, and
    /// read Events, Sounds and BuildDrawList. For one thread at a time.
    /// </summary>
    public sealed unsafe partial class World : IDisposable {
        static readonly CtGroundHeight OnGround = AskGround;
        static readonly CtLevelSweep OnSweep = AskWalls;

        internal readonly TextCache Texts = new TextCache();
        // By address, for the strings that last as long as the world.
        internal readonly TextCache LastingTexts = new TextCache();
        internal readonly Epoch Steps = new Epoch("the world has stepped since this list was read");
        internal readonly Epoch Drawings =
            new Epoch("the world has stepped or built another draw list since this one");
        internal byte[] FirstName, SecondName;

        readonly Resource resource;
        readonly GroundHeight ground;
        readonly WallSweep walls;
        Exception callbackFault;

        public World(WorldOptions options = default(WorldOptions)) {
            ground = options.Ground;
            walls = options.Walls;
            var def = new CtWorldDef {
                Seed = options.Seed,
                Capacity = options.Capacity,
                SoundMode = options.AudioEvents ? CtSoundMode.Events : CtSoundMode.Files,
                RightHanded = options.RightHanded,
                ReportMoves = options.ReportMoves,
            };
            if (ground != null) def.Ground.Height = Marshal.GetFunctionPointerForDelegate(OnGround);
            if (walls != null) def.Level.Sweep = Marshal.GetFunctionPointerForDelegate(OnSweep);
            def.Level.NoGround = options.WallsIncludeGround;
            def.Ground.User = def.Level.User = Callback.UserFor(this);
            var error = new CtError();
            bool ready = options.Threads == 0 ||
                         Api.ct_thread_pool_start(options.Threads, &def.Tasks, &error) == Result.Ok;
            CtWorld* world = ready ? Api.ct_world_create(&def, &error) : null;
            Action<IntPtr> release = Releaser(def);
            if (world == null) {
                release(IntPtr.Zero);
                throw new CantripException(&error);
            }
            resource = new Resource(nameof(World), world, release);
        }

        /// <summary>For calls through <see cref="Api"/>.</summary>
        public SafeHandle Handle => resource;

        public bool IsDisposed => resource.IsDisposed;

        public double TimeMs {
            get { using (Turn turn = Enter()) return Api.ct_world_time_ms(turn.World); }
        }

        public WorldStats Stats {
            get { using (Turn turn = Enter()) return Api.ct_world_get_stats(turn.World); }
        }

        /// <summary>Of everything, effects and sounds included.</summary>
        public ulong Hash {
            get { using (Turn turn = Enter()) return Api.ct_world_hash(turn.World); }
        }

        /// <summary>
        /// Of actors, attacks and shots, whatever the view; peers can compare it.
        /// </summary>
        public ulong GameplayHash {
            get { using (Turn turn = Enter()) return Api.ct_world_gameplay_hash(turn.World); }
        }

        /// <summary>What happened in the last step, in order. Valid until the next.</summary>
        public FrameList<WorldEvent> Events {
            get {
                using (Turn turn = Enter()) {
                    CtEvents events = Api.ct_world_events(turn.World);
                    return new FrameList<WorldEvent>(this, Steps, Steps.Now, events.Items,
                                                     events.Count, WorldEvent.Read);
                }
            }
        }

        /// <summary>What the last step asks of an audio engine. Valid until the next.</summary>
        public FrameList<SoundCommand> Sounds {
            get {
                using (Turn turn = Enter()) {
                    CtSounds sounds = Api.ct_world_sounds(turn.World);
                    return new FrameList<SoundCommand>(this, Steps, Steps.Now, sounds.Items,
                                                       sounds.Count, SoundCommand.Read);
                }
            }
        }

        /// <summary>Where the last step's sounds are heard from.</summary>
        public Listener Listener {
            get { using (Turn turn = Enter()) return Api.ct_world_sounds(turn.World).Listener; }
        }

        public void Dispose() => resource.Dispose();

        public void SetView(View view) {
            using (Turn turn = Enter()) Api.ct_world_set_view(turn.World, &view);
        }

        /// <summary>Advances by a time that may be 0 or a fraction.</summary>
        public void Step(double stepMs) {
            using (Turn turn = Enter()) {
                Steps.Advance();
                Drawings.Advance();
                Api.ct_world_step(turn.World, stepMs);
                ThrowCallbackFault();
            }
        }

        /// <summary>
        /// Makes `origin` the point 0, 0, 0, by subtracting it from every position that the world
        /// holds. Give positions, and the ground's heights, in the new coordinates from then on.
        /// </summary>
        public void ShiftOrigin(Vec3 origin) {
            using (Turn turn = Enter()) {
                var error = new CtError();
                if (Api.ct_world_shift_origin(turn.World, origin, &error) != Result.Ok)
                    throw new CantripException(&error);
            }
        }

        /// <summary>
        /// All that effects show, for the present view. Valid until the next step or draw list.
        /// </summary>
        public DrawList BuildDrawList() {
            using (Turn turn = Enter()) return new DrawList(this, Draw(turn));
        }

        /// <summary>
        /// Lets go of the definitions that nothing in the world uses now, and says how many. It
        /// ends the life of the last draw list.
        /// </summary>
        public int ReleaseUnused() {
            using (Turn turn = Enter()) {
                Drawings.Advance();
                return Api.ct_world_release_unused(turn.World);
            }
        }

        internal Turn Enter() => new Turn(resource);

        internal CtDrawList* Draw(Turn turn, bool full = false) {
            Drawings.Advance();
            CtDrawList* list =
                full ? Api.ct_world_full_draw_list(turn.World) : Api.ct_world_draw_list(turn.World);
            ThrowCallbackFault();
            return list;
        }

        static Action<IntPtr> Releaser(CtWorldDef def) {
            return world => {
                CtTasks tasks = def.Tasks;
                Api.ct_world_destroy((CtWorld*)world);
                Api.ct_thread_pool_stop(&tasks);
                Callback.Free(def.Ground.User);
            };
        }

        [MonoPInvokeCallback(typeof(CtGroundHeight))]
        static float AskGround(void* user, Vec3 point, Vec3* normal) {
            var world = (World)Callback.OwnerOf(user);
            if (world == null) return 0;
            try {
                return world.ground(point, ref normal[0]);
            } catch (Exception fault) {
                // Unwinding through native frames would leave the world half stepped.
                Interlocked.CompareExchange(ref world.callbackFault, fault, null);
                return 0;
            }
        }

        [MonoPInvokeCallback(typeof(CtLevelSweep))]
        static void AskWalls(void* user, CtSphereSweep* sweeps, CtSweepHit* hits, int count) {
            var world = (World)Callback.OwnerOf(user);
            try {
                for (int i = 0; world != null && i < count; i++) {
                    hits[i].Hit = world.walls(sweeps[i].From, sweeps[i].To, sweeps[i].Radius,
                                              out hits[i].Fraction, out hits[i].Normal);
                }
            } catch (Exception fault) {
                Interlocked.CompareExchange(ref world.callbackFault, fault, null);
            }
        }

        void ThrowCallbackFault() {
            Exception fault = callbackFault;
            callbackFault = null;
            if (fault != null) ExceptionDispatchInfo.Capture(fault).Throw();
        }

        /// <summary>The sole use of the native world, until it is disposed.</summary>
        internal struct Turn : IDisposable {
            public readonly CtWorld* World;
            readonly Resource resource;

            public Turn(Resource resource) {
                World = (CtWorld*)resource.Enter();
                this.resource = resource;
            }

            public void Dispose() => resource.Leave();
        }
    }
}
