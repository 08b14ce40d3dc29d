using System;
using System.Collections.Generic;
using Cantrip.Hosting;
using NUnit.Framework;

namespace Cantrip.Tests {
    public class HierarchyRigTest : Fixture {
        static readonly Quat RightTurn = Quat.FromAxis(new Vec3(0, 1, 0), (float)Math.PI / 2);

        Node root, hips, hand;

        [SetUp]
        public void Grow() {
            root = new Node { Name = "root" };
            hips = root.Add("hips", new Vec3(0, 1, 0));
            hand = hips.Add("hand", new Vec3(0, 0, 1));
        }

        [Test]
        public void Joints_hooks_and_sockets_follow_the_nodes() {
            var rig = new HierarchyRig<Node>(
                root, root, new[] { At("grip", hand) },
                new[] { At("palm", hand), At("feet", null), At("base", root) });
            Actor actor = world.CreateActor(rig.Rig, new Vec3(10, 0, 0));
            AssertNear(10, 1, 1.5f, actor.Locate("GRIP").Origin);
            hips.Local = new Affine(new Vec3(0, 2, 0), RightTurn, new Vec3(1, 1, 3));
            rig.Pose(actor);
            AssertNear(13, 2, 0, actor.Locate("hand").Origin);
            AssertNear(14.5f, 2, 0, actor.Locate("grip").Origin);
            AssertNear(14.5f, 2, 0, actor.Locate("palm").Origin);
            AssertNear(10, 0, 0.5f, actor.Locate("feet").Origin);
            AssertNear(10, 0, 0.5f, actor.Locate("base").Origin);
        }

        [Test]
        public void A_socket_stays_on_its_own_node_when_names_repeat() {
            Node second = hand.Add("HIPS", new Vec3(5, 0, 0));
            second.Add("", new Vec3());
            var rig = new HierarchyRig<Node>(root, root, null, new[] { At("tip", second) });
            Actor actor = world.CreateActor(rig.Rig);
            AssertNear(0, 1, 0, actor.Locate("hips").Origin);
            AssertNear(5, 1, 1.5f, actor.Locate("tip").Origin);
        }

        [Test]
        public void A_destroyed_node_keeps_its_last_place() {
            var rig = new HierarchyRig<Node>(root, root);
            Actor actor = world.CreateActor(rig.Rig);
            hand.Local = null;
            rig.Pose(actor);
            AssertNear(0, 1, 1, actor.Locate("hand").Origin);
        }

        [Test]
        public void A_node_without_children_can_still_have_hooks() {
            var rig = new HierarchyRig<Node>(hand, hand, new[] { At("grip", null) });
            Actor actor = world.CreateActor(rig.Rig);
            rig.Pose(actor);
            AssertNear(0, 0, 0.5f, actor.Locate("grip").Origin);
        }

        [Test]
        public void A_hook_outside_the_hierarchy_or_an_endless_hierarchy_is_refused() {
            var error = Assert.Throws<ArgumentException>(
                () => new HierarchyRig<Node>(hand, hand, new[] { At("grip", hips) }));
            Assert.AreEqual("\"grip\" is on \"hips\", which is not below \"hand\"", error.Message);
            hand.Children.Add(hips);
            Assert.AreEqual(
                Result.ErrorLimit,
                Assert.Throws<CantripException>(() => new HierarchyRig<Node>(root, root)).Code);
        }

        static Attachment<Node> At(string name, Node node) {
            return new Attachment<Node> { Name = name, Node = node,
                                          Position = new Vec3(0, 0, 0.5f) };
        }

        sealed class Node : IHierarchy<Node> {
            public readonly List<Node> Children = new List<Node>();
            public string Name;
            public Affine? Local;

            public Node Add(string name, Vec3 position) {
                var child = new Node { Name = name, Local = new Affine(position) };
                Children.Add(child);
                return child;
            }

            public string NameOf(Node node) => node.Name;
            public IEnumerable<Node> ChildrenOf(Node node) => node.Children;

            public bool TryGetLocal(Node node, out Affine local) {
                local = node.Local.GetValueOrDefault();
                return node.Local.HasValue;
            }
        }
    }
}
