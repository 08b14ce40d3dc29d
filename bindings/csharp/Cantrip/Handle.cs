using System;
using Cantrip.Interop;

namespace Cantrip {
    /// <summary>
    /// What actors, attacks and instances share: an id, and the checks before its use.
    /// </summary>
    unsafe struct Handle {
        public readonly World World;
        public readonly ulong Id;

        public Handle(World world, ulong id) {
            World = id == 0 ? null : world;
            Id = id;
        }

        public enum Kind { Actor, Attack, Instance }

        public bool Is(Handle other) => World == other.World && Id == other.Id;

        public bool Exists(Kind kind) {
            if (World == null || World.IsDisposed) return false;
            using (World.Turn turn = World.Enter()) return Lives(kind, turn.World);
        }

        /// <summary>Takes the world's turn, for a call on this handle.</summary>
        public World.Turn Enter(Kind kind) {
            if (World == null) throw Stale(kind);
            World.Turn turn = World.Enter();
            if (Lives(kind, turn.World)) return turn;
            turn.Dispose();
            throw Stale(kind);
        }

        /// <summary>Checks an argument, which may be the null handle.</summary>
        public void CheckWithin(Kind kind, World world, World.Turn turn) {
            if (World == null) return;
            if (World != world) throw new ArgumentException($"the {Name(kind)} is another world's");
            if (!Lives(kind, turn.World)) throw Stale(kind);
        }

        static string Name(Kind kind) => kind.ToString().ToLowerInvariant();

        static Exception Stale(Kind kind) => new StaleHandleException(Name(kind));

        bool Lives(Kind kind, CtWorld* world) {
            if (kind == Kind.Actor) return Api.ct_actor_exists(world, new CtActor { Id = Id });
            if (kind == Kind.Attack) return Api.ct_attack_exists(world, new CtAttack { Id = Id });
            return Api.ct_instance_exists(world, new CtInstance { Id = Id });
        }
    }
}
