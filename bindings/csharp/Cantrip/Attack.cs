using System;
using Cantrip.Interop;

namespace Cantrip {
    /// <summary>
    /// One cast, until its damage is dealt and its shots have finished. Once it is gone, its
    /// methods throw.
    /// </summary>
    public unsafe struct Attack : IEquatable<Attack> {
        readonly Handle handle;

        internal Attack(World world, CtAttack id) {
            handle = new Handle(world, id.Id);
        }

        /// <summary>0 for none.</summary>
        public ulong Id => handle.Id;
        public bool Exists => handle.Exists(Handle.Kind.Attack);
        CtAttack Native => new CtAttack { Id = handle.Id };

        public static bool operator ==(Attack a, Attack b) => a.Equals(b);
        public static bool operator !=(Attack a, Attack b) => !a.Equals(b);
        public bool Equals(Attack other) => handle.Is(other.handle);
        public override bool Equals(object obj) => obj is Attack && Equals((Attack)obj);
        public override int GetHashCode() => Id.GetHashCode();

        /// <summary>Starts the countdown to firing, as when the wind-up animation ends.</summary>
        public void Signal() {
            using (World.Turn turn = Enter()) Api.ct_attack_signal(turn.World, Native);
        }

        /// <summary>Aims its free shots afresh: those yet to leave, and a channel's.</summary>
        public void SetAim(Vec3 aim) {
            using (World.Turn turn = Enter()) Api.ct_attack_set_aim(turn.World, Native, aim);
        }

        /// <summary>Fires a charge, or ends a channel.</summary>
        public void Release() {
            using (World.Turn turn = Enter()) Api.ct_attack_release(turn.World, Native);
        }

        /// <summary>Ends a charge unfired, or a channel. What is in flight flies on.</summary>
        public void Interrupt() {
            using (World.Turn turn = Enter()) Api.ct_attack_interrupt(turn.World, Native);
        }

        /// <summary>Ends it and its shots at once, with no further impact or damage.</summary>
        public void Cancel() {
            using (World.Turn turn = Enter()) Api.ct_attack_cancel(turn.World, Native);
        }

        /// <summary>Applies to its countdowns, its shots and all their effects.</summary>
        public void SetTimeScale(float scale) {
            using (World.Turn turn = Enter())
                Api.ct_attack_set_time_scale(turn.World, Native, scale);
        }

        /// <summary>
        /// Sets a parameter in each effect that its shots play, now or later. False if the number
        /// is not finite, or 16 other names have been set.
        /// </summary>
        public bool SetNumber(string name, float number) {
            using (World.Turn turn = Enter()) {
                fixed(byte* text = Utf8.Encode(name, ref handle.World.FirstName)) {
                    return Api.ct_attack_set_number(turn.World, Native, text, number);
                }
            }
        }

        internal CtAttack Within(World world, World.Turn turn) {
            handle.CheckWithin(Handle.Kind.Attack, world, turn);
            return Native;
        }

        World.Turn Enter() => handle.Enter(Handle.Kind.Attack);
    }
}
