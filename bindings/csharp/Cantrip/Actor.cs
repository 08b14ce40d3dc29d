using System;
using Cantrip.Interop;

namespace Cantrip {
    /// <summary>A character or thing in a world. Once it is gone, its methods throw.</summary>
    public unsafe struct Actor : IEquatable<Actor> {
        readonly Handle handle;

        internal Actor(World world, CtActor id) {
            handle = new Handle(world, id.Id);
        }

        /// <summary>0 for none.</summary>
        public ulong Id => handle.Id;
        public bool Exists => handle.Exists(Handle.Kind.Actor);
        /// <summary>Free shots tell allies from enemies by it; 0 has no allies.</summary>
        public int Team {
            get { using (World.Turn turn = Enter()) return Api.ct_actor_team(turn.World, Native); }
        }
        internal World World => handle.World;
        CtActor Native => new CtActor { Id = handle.Id };

        public static bool operator ==(Actor a, Actor b) => a.Equals(b);
        public static bool operator !=(Actor a, Actor b) => !a.Equals(b);
        public bool Equals(Actor other) => handle.Is(other.handle);
        public override bool Equals(object obj) => obj is Actor && Equals((Actor)obj);
        public override int GetHashCode() => Id.GetHashCode();

        public void Move(Vec3 position, Quat rotation) {
            using (World.Turn turn = Enter())
                Api.ct_actor_move(turn.World, Native, position, rotation);
        }

        /// <summary>
        /// Says that its move before the next step is a teleport, so what follows it leaves no
        /// streak.
        /// </summary>
        public void MarkTeleport() {
            using (World.Turn turn = Enter()) Api.ct_actor_mark_teleport(turn.World, Native);
        }

        public void SetTeam(int team) {
            using (World.Turn turn = Enter()) Api.ct_actor_set_team(turn.World, Native, team);
        }

        /// <summary>While false, as in a roll, no free shot touches or seeks it.</summary>
        public void SetHittable(bool hittable) {
            using (World.Turn turn = Enter())
                Api.ct_actor_set_hittable(turn.World, Native, hittable);
        }

        /// <summary>The name of the hitbox that is an event's Part; empty if it has none.</summary>
        public string PartName(int part) {
            using (World.Turn turn = Enter()) return World.Texts.Of(
                Api.ct_actor_part_name(turn.World, Native, part));
        }

        public void SetScale(float scale) {
            using (World.Turn turn = Enter()) Api.ct_actor_set_scale(turn.World, Native, scale);
        }

        /// <summary>Hands over each joint's transform to its parent, and stops any clip.</summary>
        public void SetPose(Affine[] joints) {
            if (joints == null) throw new ArgumentNullException(nameof(joints));
            if (handle.World == null) throw new StaleHandleException("actor");
            Result result;
            using (World.Turn turn = handle.World.Enter()) {
                fixed(Affine* first = joints) {
                    result = Api.ct_actor_set_pose(turn.World, Native, first, joints.Length);
                }
            }
            if (result != Result.Ok) throw PoseRefusal();
        }

        /// <summary>
        /// Plays one of a loaded rig's actions or clips, and then loops `next`. The action signals
        /// the attack `signal`, and its own attack cues aim at `target`.
        /// </summary>
        public void Play(string action, string next = null, bool loop = false,
                         Attack signal = default(Attack), Actor target = default(Actor)) {
            World world = handle.World;
            using (World.Turn turn = Enter()) {
                fixed(byte* first = Utf8.Encode(action, ref world.FirstName)) {
                    fixed(byte* second = Utf8.Encode(next, ref world.SecondName)) {
                        var def =
                            new CtPlayDef { Action = first, Next = next == null ? null : second,
                                            Loop = loop, Signal = signal.Within(world, turn),
                                            Target = target.Within(world, turn) };
                        var error = new CtError();
                        if (Api.ct_actor_play(turn.World, Native, &def, &error) == Result.Ok)
                            return;
                        throw new CantripException(&error);
                    }
                }
            }
        }

        /// <summary>
        /// Where a hook, joint or socket is in the world now. A name that the rig lacks gives the
        /// centre of the actor's bounds, as it does for a skill.
        /// </summary>
        public Affine Locate(string hook) {
            using (World.Turn turn = Enter()) {
                fixed(byte* name = Utf8.Encode(hook, ref handle.World.FirstName)) {
                    var anchor = new CtAnchorDef { Hook = name };
                    var place = new Affine();
                    Api.ct_actor_get_anchor(turn.World, Native, &anchor, &place);
                    return place;
                }
            }
        }

        public void Destroy() {
            using (World.Turn turn = Enter()) Api.ct_actor_destroy(turn.World, Native);
        }

        internal CtActor Within(World world, World.Turn turn) {
            handle.CheckWithin(Handle.Kind.Actor, world, turn);
            return Native;
        }

        internal Exception PoseRefusal() {
            if (!Exists) return new StaleHandleException("actor");
            return new ArgumentException(
                "a pose is one finite transform for each joint of the rig");
        }

        World.Turn Enter() => handle.Enter(Handle.Kind.Actor);
    }
}
