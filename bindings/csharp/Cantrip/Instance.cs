using System;
using Cantrip.Interop;

namespace Cantrip {
    /// <summary>One playing effect. Once it is gone, its methods throw.</summary>
    public unsafe struct Instance : IEquatable<Instance> {
        readonly Handle handle;

        internal Instance(World world, CtInstance id) {
            handle = new Handle(world, id.Id);
        }

        /// <summary>0 for none.</summary>
        public ulong Id => handle.Id;
        public bool Exists => handle.Exists(Handle.Kind.Instance);
        CtInstance Native => new CtInstance { Id = handle.Id };

        public static bool operator ==(Instance a, Instance b) => a.Equals(b);
        public static bool operator !=(Instance a, Instance b) => !a.Equals(b);
        public bool Equals(Instance other) => handle.Is(other.handle);
        public override bool Equals(object obj) => obj is Instance && Equals((Instance)obj);
        public override int GetHashCode() => Id.GetHashCode();

        /// <summary>Moves it, and detaches it from any actor.</summary>
        public void Move(Vec3 position, Quat rotation) {
            using (World.Turn turn = Enter())
                Api.ct_instance_move(turn.World, Native, position, rotation);
        }

        /// <summary>
        /// Says that its move before the next step is a teleport, which leaves no streak.
        /// </summary>
        public void MarkTeleport() {
            using (World.Turn turn = Enter()) Api.ct_instance_mark_teleport(turn.World, Native);
        }

        public void SetScale(float scale) {
            using (World.Turn turn = Enter()) Api.ct_instance_set_scale(turn.World, Native, scale);
        }

        /// <summary>Multiplies every colour.</summary>
        public void SetTint(Rgba tint) {
            using (World.Turn turn = Enter()) Api.ct_instance_set_tint(turn.World, Native, tint);
        }

        /// <summary>
        /// Sets one of its effect's parameters. False if there is none of that name, or the number
        /// is not finite.
        /// </summary>
        public bool SetNumber(string name, float number) {
            using (World.Turn turn = Enter()) {
                fixed(byte* text = Utf8.Encode(name, ref handle.World.FirstName)) {
                    return Api.ct_instance_set_number(turn.World, Native, text, number);
                }
            }
        }

        /// <summary>It makes no more particles. Those that exist play out.</summary>
        public void StopEmitting() {
            using (World.Turn turn = Enter()) Api.ct_instance_stop_emitting(turn.World, Native);
        }

        /// <summary>Undoes StopEmitting. What fell due meanwhile is not made up for.</summary>
        public void ResumeEmitting() {
            using (World.Turn turn = Enter()) Api.ct_instance_resume_emitting(turn.World, Native);
        }

        /// <summary>Leaves it where it is, fades it out and ends it.</summary>
        public void FadeOut(float fadeMs) {
            using (World.Turn turn = Enter())
                Api.ct_instance_fade_out(turn.World, Native, fadeMs, 0);
        }

        /// <summary>Ends it at once, particles, trails, sounds and all.</summary>
        public void Stop() {
            using (World.Turn turn = Enter()) Api.ct_instance_stop(turn.World, Native);
        }

        World.Turn Enter() => handle.Enter(Handle.Kind.Instance);
    }
}
