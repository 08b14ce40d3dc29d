using System;
using System.Collections.Generic;
using System.Linq;
using Cantrip.Hosting;
using UnityEngine;

namespace Cantrip.Unity {
    /// <summary>A hook or a socket, by the name that skills know it by.</summary>
    [Serializable]
    public struct Place {
        public string name;
        [Tooltip("The transform that it follows; with none, the actor itself.")]
        public Transform joint;
        public Vector3 position;
        public Vector3 eulerAngles;
    }

    /// <summary>A part of the body that free shots hit.</summary>
    [Serializable]
    public struct BodyPart {
        public string name;
        public Transform joint;
        [Tooltip("With one it is a capsule between the two joints, and otherwise a sphere.")]
        public Transform endJoint;
        public Vector3 offset, endOffset;
        public float radius;
    }

    /// <summary>
    /// Makes an object an actor, with the transforms below it as the joints of its rig. Its origin
    /// is at the feet, and it faces +Z.
    /// </summary>
    [AddComponentMenu("Cantrip/Actor"), DisallowMultipleComponent]
    public sealed class CantripActor : MonoBehaviour {
        [Tooltip("By default the first in the scene.")]
        public CantripWorld world;
        [Tooltip("Skills look a name up among the hooks, then the transforms, then the sockets.")]
        public Place[] hooks = {};
        public Place[] sockets = {};
        [Tooltip("In its own space. With no hook to aim at, a shot lands 3/4 of the way up.")]
        public Bounds bounds = new Bounds(new Vector3(0, 0.9f, 0), new Vector3(0.8f, 1.8f, 0.7f));
        [Tooltip("With none, free shots hit the capsule that fills its bounds.")]
        public BodyPart[] hitboxes = {};
        [Tooltip("Free shots spare their own team. Team 0 has no allies.")]
        public int team;
        [Tooltip("Clear it for a roll or a death: no free shot then touches or seeks it.")]
        public bool hittable = true;

        HierarchyRig<Transform> rig;
        Actor actor;
        CantripWorld joined;

        /// <summary>
        /// Made at its first use, and again after this or its world has been disabled.
        /// </summary>
        public Actor Actor {
            get {
                if (actor.Exists) return actor;
                Create();
                Follow();
                return actor;
            }
        }

        /// <summary>Casts a skill by its name, file or id.</summary>
        public Attack Cast(string skill, CantripActor target) => Join().Cast(skill, this, target);

        /// <summary>Casts a skill towards a point. Keep the attack to aim or release it.</summary>
        public Attack Cast(string skill, Vector3 aim, AimMode mode = AimMode.Point) {
            Actor.SetTeam(team);
            return joined.World.Cast(new CastOptions { Skill = joined.Load(skill), Caster = actor,
                                                       Aim = aim.ToCantrip(), AimMode = mode });
        }

        /// <summary>Says that this frame's move is a teleport, which leaves no streak.</summary>
        public void MarkTeleport() => Actor.MarkTeleport();

        /// <summary>One actor's fault must not stop the world, and is told once.</summary>
        internal void HandOver() {
            try {
                if (!actor.Exists) Create();
                Follow();
            } catch (Exception fault)
                when (fault is ArgumentException || fault is CantripException) {
                Debug.LogException(fault, this);
                enabled = false;
            }
        }

        // Start, and not OnEnable alone, so that a script may add the world after the actor.
        void Start() => Join();

        void OnEnable() {
            if (joined == null) return;
            joined.Add(this);
        }

        void OnDisable() {
            if (joined != null) joined.Remove(this);
            if (actor.Exists) actor.Destroy();
            rig?.Dispose();
        }

        CantripWorld Join() {
            if (!enabled || !gameObject.activeInHierarchy) {
                throw new InvalidOperationException($"the Cantrip actor on {name} is not enabled");
            }
            if (joined != null) return joined;
            joined = world != null ? world : FindAnyObjectByType<CantripWorld>();
            if (joined == null)
                throw new InvalidOperationException("the scene has no Cantrip world");
            joined.Add(this);
            return joined;
        }

        void Create() {
            World within = Join().World;
            var box = new Box { Min = bounds.min.ToCantrip(), Max = bounds.max.ToCantrip() };
            rig?.Dispose();
            rig = new HierarchyRig<Transform>(
                new Transforms(), transform, hooks.Select(AttachmentOf),
                sockets.Select(AttachmentOf), box, hitboxes.Select(HitboxOf));
            actor = within.CreateActor(rig.Rig, transform.position.ToCantrip(),
                                       transform.rotation.ToCantrip());
        }

        void Follow() {
            actor.Move(transform.position.ToCantrip(), transform.rotation.ToCantrip());
            actor.SetScale(transform.lossyScale.y);
            actor.SetTeam(team);
            actor.SetHittable(hittable);
            rig.Pose(actor);
        }

        static Attachment<Transform> AttachmentOf(Place place) {
            return new Attachment<Transform> {
                Name = place.name,
                // An empty field in the inspector is not null, but compares equal to it.
                Node = place.joint != null ? place.joint : null,
                Position = place.position.ToCantrip(),
                Rotation = Quaternion.Euler(place.eulerAngles).ToCantrip(),
            };
        }

        static Hitbox<Transform> HitboxOf(BodyPart part) {
            return new Hitbox<Transform> {
                Name = part.name,
                Node = part.joint != null ? part.joint : null,
                EndNode = part.endJoint != null ? part.endJoint : null,
                Offset = part.offset.ToCantrip(),
                EndOffset = part.endOffset.ToCantrip(),
                Radius = part.radius,
            };
        }

        sealed class Transforms : IHierarchy<Transform> {
            public string NameOf(Transform node) => node.name;
            public IEnumerable<Transform> ChildrenOf(Transform node) => node.Cast<Transform>();

            public bool TryGetLocal(Transform node, out Affine local) {
                local = default(Affine);
                if (node == null) return false;
                local = new Affine(node.localPosition.ToCantrip(), node.localRotation.ToCantrip(),
                                   node.localScale.ToCantrip());
                return true;
            }
        }
    }
}
