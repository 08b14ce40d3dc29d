using Cantrip.Interop;

namespace Cantrip {
    /// <summary>
    /// Something that happened in a step. What does not apply to its kind is zero, and its handles
    /// may be stale already.
    /// </summary>
    public unsafe struct WorldEvent {
        internal static readonly ItemReader<WorldEvent> Read = (world, items, index) =>
            new WorldEvent { world = world, data = ((CtEvent*)items)[index] };

        World world;
        CtEvent data;

        public EventKind Kind => data.Type;
        /// <summary>1 for a world's first shot, 2 for its second, and so on.</summary>
        public uint Shot => data.Serial;
        /// <summary>The game's own, from the cast or the instance.</summary>
        public ulong Tag => data.Tag;
        public Attack Attack => new Attack(world, data.Attack);
        public Instance Instance => new Instance(world, data.Instance);
        public Actor Caster => new Actor(world, data.Caster);
        public Actor Target => new Actor(world, data.Target);
        public Vec3 Position => data.Position;
        public Vec3 Direction => data.Direction;
        public Cause Cause => data.Cause;
        public uint Modifiers => data.Modifiers;
        public float Damage => data.Damage;
        public Shake Shake => data.Shake;
        /// <summary>The hitbox that a free shot touched, from 1; see Actor.PartName.</summary>
        public int Part => data.Part;
        /// <summary>Out of what a free shot touched.</summary>
        public Vec3 Normal => data.Normal;
        /// <summary>Of the attack, 0 to 1.</summary>
        public float Charge => data.Charge;
        /// <summary>The world's time within the step, on a free shot's events.</summary>
        public double TimeMs => data.TimeMs;
    }
}
