using System;
using System.Collections.Generic;
using System.Linq;

namespace Cantrip.Hosting {
    /// <summary>How to read an engine's scene graph.</summary>
    public interface IHierarchy<TNode> {
        string NameOf(TNode node);
        IEnumerable<TNode> ChildrenOf(TNode node);
        /// <summary>
        /// The node's transform to its parent. False if the node has been destroyed.
        /// </summary>
        bool TryGetLocal(TNode node, out Affine local);
    }

    /// <summary>A hook or a socket.</summary>
    public struct Attachment<TNode> {
        public string Name;
        /// <summary>What it follows; the root, or null, for the actor itself.</summary>
        public TNode Node;
        public Vec3 Position;
        public Quat Rotation;
    }

    /// <summary>A sphere on a node or, with EndNode, a capsule, which free shots hit.</summary>
    public struct Hitbox<TNode> {
        public string Name;
        public TNode Node, EndNode;
        public Vec3 Offset, EndOffset;
        public float Radius;
    }

    /// <summary>
    /// A rig whose joints are the nodes below a root, as they are when it is made. Of nodes with
    /// one name the nearest the root keeps it, and the others have "#" and a number added.
    /// </summary>
    public sealed class HierarchyRig<TNode> : IDisposable
        where TNode : class {
        readonly IHierarchy<TNode> hierarchy;
        readonly TNode root;
        readonly List<TNode> nodes = new List<TNode>();
        readonly List<RigJoint> joints = new List<RigJoint>();
        readonly Affine[] pose;

        public HierarchyRig(IHierarchy<TNode> hierarchy, TNode root,
                            IEnumerable<Attachment<TNode>> hooks = null,
                            IEnumerable<Attachment<TNode>> sockets = null,
                            Box bounds = default(Box), IEnumerable<Hitbox<TNode>> hitboxes = null) {
            this.hierarchy = hierarchy;
            this.root = root;
            var names = new HashSet<string>(StringComparer.OrdinalIgnoreCase);
            // One joint past the limit is enough for Rig.Create to say so.
            for (int i = -1; i < nodes.Count && nodes.Count <= Interop.Api.CT_MAX_JOINTS; i++) {
                foreach (TNode child in hierarchy.ChildrenOf(i < 0 ? root : nodes[i])) {
                    string name = hierarchy.NameOf(child);
                    while (string.IsNullOrEmpty(name) || !names.Add(name))
                        name += "#" + nodes.Count;
                    hierarchy.TryGetLocal(child, out Affine rest);
                    nodes.Add(child);
                    joints.Add(new RigJoint { Name = name, Parent = i, Rest = rest });
                }
            }
            pose = joints.Select(joint => joint.Rest).ToArray();
            Rig = Rig.Create(joints, hooks?.Select(HookOf), sockets?.Select(SocketOf), bounds,
                             hitboxes?.Select(HitboxOf));
        }

        public Rig Rig { get; }

        public void Dispose() => Rig.Dispose();

        /// <summary>Hands the nodes' present pose to an actor that was made with Rig.</summary>
        public void Pose(Actor actor) {
            if (pose.Length == 0) return;
            for (int i = 0; i < pose.Length; i++) {
                if (hierarchy.TryGetLocal(nodes[i], out Affine local)) pose[i] = local;
            }
            actor.SetPose(pose);
        }

        int JointOf(Attachment<TNode> place) {
            int joint = nodes.IndexOf(place.Node);
            if (joint >= 0 || place.Node == null || place.Node.Equals(root)) return joint;
            throw new ArgumentException(
                $"\"{place.Name}\" is on \"{hierarchy.NameOf(place.Node)}\", " +
                $"which is not below \"{hierarchy.NameOf(root)}\"");
        }

        RigHook HookOf(Attachment<TNode> place) {
            return new RigHook { Name = place.Name, Joint = JointOf(place),
                                 Frame = new Affine(place.Position, place.Rotation) };
        }

        RigSocket SocketOf(Attachment<TNode> place) {
            return new RigSocket { Name = place.Name, Joint = JointName(place.Name, place.Node),
                                   Position = place.Position, Rotation = place.Rotation };
        }

        RigHitbox HitboxOf(Hitbox<TNode> box) {
            return new RigHitbox { Name = box.Name,
                                   Joint = JointName(box.Name, box.Node),
                                   EndJoint = JointName(box.Name, box.EndNode),
                                   Offset = box.Offset,
                                   EndOffset = box.EndOffset,
                                   Radius = box.Radius };
        }

        string JointName(string owner, TNode node) {
            int joint = JointOf(new Attachment<TNode> { Name = owner, Node = node });
            return joint < 0 ? null : joints[joint].Name;
        }
    }
}
