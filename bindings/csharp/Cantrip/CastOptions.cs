using System.Collections.Generic;
using Cantrip.Interop;

namespace Cantrip {
    /// <summary>A field left at zero takes its default.</summary>
    public struct CastOptions {
        /// <summary>With none nothing flies, but the damage is still timed.</summary>
        public Skill Skill;
        public Actor Caster;
        /// <summary>The primary target; default the first of Targets.</summary>
        public Actor Target;
        /// <summary>A place to cast at, instead of Target.</summary>
        public Vec3? Point;
        /// <summary>All who take damage, in order; default the primary target alone.</summary>
        public IReadOnlyList<Target> Targets;
        /// <summary>Shots leave this place, and there need be no caster.</summary>
        public Vec3? Origin;
        /// <summary>Waits for Attack.Signal, as at the end of a wind-up, for up to 3.5 s.</summary>
        public bool WaitForSignal;
        /// <summary>Default 1.</summary>
        public float TimeScale;
        /// <summary>-2 to 2; the less important thin first when particles run short.</summary>
        public int Importance;
        /// <summary>Comes back on every event of the attack.</summary>
        public ulong Tag;
        /// <summary>Where free shots go; default the target, or else straight ahead.</summary>
        public Vec3? Aim;
        public AimMode AimMode;
        /// <summary>Of its free shots; default the caster's.</summary>
        public int Team;
        /// <summary>Of all its effects, and of its free shots' radii; default 1.</summary>
        public float Scale;
        /// <summary>Of all its effects.</summary>
        public Rgba Tint;
    }

    public struct Target {
        public Actor Actor;
        /// <summary>The target, if there is no actor.</summary>
        public Vec3 Position;
        /// <summary>Bits of <see cref="CtModifier"/>; 16 to 31 are the game's.</summary>
        public uint Modifiers;
        /// <summary>Comes back on the Damage event.</summary>
        public float Damage;

        internal CtTarget Within(World world, World.Turn turn) {
            return new CtTarget { Actor = Actor.Within(world, turn), Position = Position,
                                  Modifiers = Modifiers, Damage = Damage };
        }
    }
}
