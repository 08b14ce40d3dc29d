using System;
using System.Collections.Generic;
using System.Linq;
using Cantrip.Hosting;
using NUnit.Framework;

namespace Cantrip.Tests {
    public class MeshBuilderTest : Fixture {
        static readonly Vec3 Ahead = new Vec3(0, 0, 5);

        [Test]
        public void A_sprite_is_two_triangles_with_its_top_left_at_uv_0_0() {
            world.Start(
                EffectOf(
                    "{'type': 'sprite', 'half_width': 2, 'half_height': 1, 'color': '#102030'}",
                    "{'type': 'sprite', 'half_width': 1, 'half_height': 1, 'distort': true}"),
                Ahead);
            Play(1);
            var builder = new MeshBuilder();
            Assert.AreEqual(2, builder.Build(world).Batches.Count);
            Assert.AreEqual(1, builder.PartCount, "distortion is left out");
            Vertex[] corners = Corners(builder, 0).ToArray();
            Assert.AreEqual(6, corners.Length);
            Assert.AreEqual(4, corners.Distinct().Count());
            foreach (Vertex corner in corners) {
                AssertNear(4 * corner.U - 2, 1 - 2 * corner.V, 5, corner.Position);
                Assert.AreEqual(new Rgba(16, 32, 48, 255), corner.Color);
            }
        }

        [Test]
        public void A_glTF_prop_is_a_solid_part() {
            world.Start(assets.LoadEffect("gfx/starter/arrow_fly.effect.json"), Ahead);
            Play(2);
            var builder = new MeshBuilder();
            builder.Build(world);
            Assert.IsTrue(builder.Parts[0].Surface.WriteDepth);
            Assert.Greater(builder.Parts[0].IndexCount, 12);
        }

        [Test]
        public void Each_part_holds_its_batch_as_the_frames_grow_and_shrink() {
            Attack attack = CastFireball();
            var builder = new MeshBuilder();
            var seen = new HashSet<Geometry>();
            while (attack.Exists) {
                Play(7);
                DrawList list = builder.Build(world);
                Batch[] batches =
                    list.Batches.Where(b => b.Surface.Pass != Pass.Distortion).ToArray();
                Assert.AreEqual(batches.Length, builder.PartCount);
                for (int i = 0; i < builder.PartCount; i++) {
                    Batch batch = batches[i];
                    seen.Add(batch.Geometry);
                    Assert.AreEqual(batch.Surface, builder.Parts[i].Surface);
                    Compare(list, batch, Corners(builder, i).ToArray());
                }
            }
            Assert.AreEqual(2, seen.Count);
        }

        [Test]
        public void A_full_mesh_has_a_detail_and_a_shading_for_each_vertex_that_needs_them() {
            const string varied =
                "'material': {'lit': true, 'intensity': [2, 3]}, 'spawn': {'burst': 3}";
            world.Start(Format2EffectOf("{}", "{'renderer': 'bowl'}", "{" + varied + "}",
                                        "{'renderer': 'ring', " + varied + "}"),
                        Ahead);
            Play(1);
            var builder = new MeshBuilder { Full = true };
            builder.Build(world);
            var shadings = new HashSet<float>();
            for (int i = 0; i < builder.PartCount; i++) {
                if (!builder.SetupOf(i).Has(Feature.Lit)) continue;
                MeshPart part = builder.Parts[i];
                foreach (uint index in builder.Indices.Skip(part.FirstIndex)
                             .Take(part.IndexCount)) {
                    Vertex vertex = builder.Vertices[part.BaseVertex + index];
                    VertexDetail detail = builder.Details[part.BaseVertex + index];
                    Assert.AreEqual(new[] { vertex.U, vertex.V }, new[] { detail.S, detail.T });
                    shadings.Add(builder.Shadings[36 * (int)detail.Shading + 31]);
                }
            }
            Assert.AreEqual(6, shadings.Count(intensity => intensity >= 2 && intensity <= 3));
            Play(1);
            Assert.Throws<InvalidOperationException>(() => builder.SetupOf(0));
        }

        // The corpus's EXPECTED.md has the monster's head 2.6 m up.
        [Test]
        public void A_model_element_is_skinned_tinted_and_drawn_first() {
            assets.Mount(CorpusGame);
            world.Start(EffectOf("{'type': 'sprite'}",
                                 "{'type': 'character_model', 'color': '#00ff00', " +
                                     "'path': 'models/fallen_general/fallen_general.ecm'}"),
                        new Vec3(0, 100, 5));
            Play(1);
            var builder = new MeshBuilder();
            builder.Build(world);
            Vertex[] corners = Corners(builder, 0).ToArray();
            Assert.IsTrue(builder.Parts[0].Surface.WriteDepth);
            StringAssert.Contains("fallen_general", builder.Parts[0].Surface.Texture);
            Assert.Greater(corners.Length, 100);
            Assert.IsTrue(corners.All(at => Math.Abs(at.Position.Y - 101.5) < 2 &&
                                            at.Color.R == 0 && at.Color.G > 0));
            Assert.AreEqual(6, builder.Parts[builder.PartCount - 1].IndexCount);
        }

        // The numbers are those of UnityEngine.Rendering.BlendMode.
        [TestCase(BlendFactor.SourceAlpha, BlendFactor.InverseSourceAlpha, 5, 10)]
        [TestCase(BlendFactor.Zero, BlendFactor.One, 0, 1)]
        [TestCase(BlendFactor.DestinationColor, BlendFactor.SourceColor, 2, 3)]
        [TestCase(BlendFactor.InverseDestinationColor, BlendFactor.InverseSourceColor, 4, 6)]
        [TestCase(BlendFactor.DestinationAlpha, BlendFactor.InverseDestinationAlpha, 7, 8)]
        [TestCase(BlendFactor.SourceAlphaSaturated, BlendFactor.One, 9, 1)]
        [TestCase(BlendFactor.BothSourceAlpha, BlendFactor.One, 5, 10)]
        [TestCase(BlendFactor.BothInverseSourceAlpha, BlendFactor.One, 10, 5)]
        public void A_blend_pair_has_Unitys_numbers(BlendFactor source, BlendFactor destination,
                                                    int first, int second) {
            UnityBlend.ModesOf(new Blend { Source = source, Destination = destination }, out int a,
                               out int b);
            Assert.AreEqual(new[] { first, second }, new[] { a, b });
        }

        [TestCase(TextureUse.Spot, false, false)]
        [TestCase(TextureUse.Trail, false, true)]
        [TestCase(TextureUse.Band, true, false)]
        public void A_stand_in_fades_towards_the_edges_that_show(TextureUse use, bool atLeft,
                                                                 bool atTop) {
            Picture picture = StandIn.For(use);
            Func<int, int, bool> shows = (x, y) =>
                picture.Pixels[4 * (y * picture.Width + x) + 3] > 0;
            int middle = picture.Width / 2;
            Assert.AreEqual(new[] { true, atLeft, atTop },
                            new[] { shows(middle, middle), shows(0, middle), shows(middle, 0) });
        }

        static IEnumerable<Vertex> Corners(MeshBuilder builder, int index) {
            MeshPart part = builder.Parts[index];
            Assert.LessOrEqual(part.FirstIndex + part.IndexCount, builder.IndexCount);
            return builder.Indices.Skip(part.FirstIndex)
                .Take(part.IndexCount)
                .Select(i => builder.Vertices[part.BaseVertex + i]);
        }

        static void Compare(DrawList list, Batch batch, Vertex[] corners) {
            if (batch.Geometry == Geometry.Triangles) {
                var indices = list.Indices.Skip(batch.First).Take(batch.Count);
                Assert.IsTrue(corners.SequenceEqual(indices.Select(i => list.Vertices[(int)i])));
                return;
            }
            Assert.AreEqual(6 * batch.Count, corners.Length);
            for (int i = 0; i < batch.Count; i++) {
                Vec3[] six =
                    corners.Skip(6 * i).Take(6).Select(corner => corner.Position).ToArray();
                AssertNear(six.Average(at => at.X), six.Average(at => at.Y),
                           six.Average(at => at.Z), list.Quads[batch.First + i].Center);
            }
        }
    }
}
