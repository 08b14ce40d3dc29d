using System;
using Cantrip.Interop;

namespace Cantrip.Hosting {
    /// <summary>A run of triangles with one surface.</summary>
    public struct MeshPart {
        public Surface Surface;
        public int FirstIndex, IndexCount;
        /// <summary>Added to each of its indices.</summary>
        public int BaseVertex;
    }

    /// <summary>
    /// Turns a frame into one indexed mesh, with a part for each model and batch, to be drawn in
    /// order. Distortion is left out. The arrays only grow, so go by the counts.
    /// </summary>
    public sealed unsafe class MeshBuilder {
        const int CornersOfQuad = 6;
        static readonly Blend Solid =
            new Blend { Source = BlendFactor.One, Destination = BlendFactor.Zero };

        Vertex[] vertices = new Vertex[0];
        uint[] indices = new uint[0];
        MeshPart[] parts = new MeshPart[0];
        CtMeshVertex[] skinned = new CtMeshVertex[0];
        // The quads come first, so the indices begin 0, 1, 2, ... and this many are right already.
        int counted;

        public Vertex[] Vertices => vertices;
        public uint[] Indices => indices;
        public MeshPart[] Parts => parts;
        public int VertexCount { get; private set; }
        public int IndexCount { get; private set; }
        public int PartCount { get; private set; }

        /// <summary>
        /// Builds the world's draw list, and gives it for its lights and handovers.
        /// </summary>
        public DrawList Build(World world) {
            using (World.Turn turn = world.Enter()) {
                CtDrawList* list = world.Draw(turn);
                int corners = AddQuads(list);
                AddTriangles(list);
                PartCount = 0;
                if (list->HandoverCount > 0) {
                    CtMeshes models = Api.ct_world_effect_meshes(turn.World, list);
                    for (int i = 0; i < models.Count; i++) AddModel(world, models.Items + i);
                }
                for (int i = 0; i < list->BatchCount; i++)
                    AddBatch(world, list->Batches + i, corners);
                return new DrawList(world, list);
            }
        }

        static T[] Room<T>(ref T[] array, int count) {
            if (array.Length < count) Array.Resize(ref array, checked(count + count / 2));
            return array;
        }

        int AddQuads(CtDrawList* list) {
            int corners = checked(CornersOfQuad * list->QuadCount);
            fixed(Vertex* first = Room(ref vertices, corners)) {
                Api.ct_quads_expand(list->Quads, list->QuadCount, first);
            }
            uint[] all = Room(ref indices, corners);
            for (int i = counted; i < corners; i++) all[i] = (uint)i;
            return VertexCount = IndexCount = counted = corners;
        }

        void AddTriangles(CtDrawList* list) {
            int start = VertexCount, end = checked(start + list->VertexCount);
            long size = (long)list->VertexCount * sizeof(Vertex);
            fixed(Vertex* first = Room(ref vertices, end)) {
                Buffer.MemoryCopy(list->Vertices, first + start, size, size);
            }
            VertexCount = end;
            AddIndices(list->Indices, list->IndexCount);
        }

        void AddIndices(uint* source, int count) {
            int start = IndexCount, end = checked(start + count);
            long size = (long)count * sizeof(uint);
            fixed(uint* first = Room(ref indices, end)) {
                Buffer.MemoryCopy(source, first + start, size, size);
            }
            IndexCount = end;
        }

        void AddBatch(World world, CtBatch* batch, int corners) {
            if (batch->Material.Pass == Pass.Distortion || batch->Count <= 0) return;
            var surface = new Surface(world, &batch->Material);
            if (batch->Geometry == Geometry.Quads) {
                AddPart(surface, CornersOfQuad * batch->First, CornersOfQuad * batch->Count, 0);
            } else {
                AddPart(surface, corners + batch->First, batch->Count, corners);
            }
        }

        void AddModel(World world, CtMeshDraw* draw) {
            CtMeshDef* mesh = draw->Mesh;
            bool isSolid = draw->Blend.Source == 0;
            var material = new CtMaterial {
                Texture = mesh->Texture,
                TextureId = mesh->TextureId,
                Blend = isSolid ? Solid : draw->Blend,
                Pass = Pass.World,
                Wrap = true,
                DepthTest = true,
            };
            var surface = new Surface(world, &material, isSolid || draw->WriteDepth,
                                      draw->AlphaTest, draw->IgnoreTextureAlpha);
            AddPart(surface, IndexCount, mesh->IndexCount, VertexCount);
            AddIndices(mesh->Indices, mesh->IndexCount);

            Rgba own = mesh->Color;
            Rgba tint = (own.R | own.G | own.B | own.A) == 0 ? draw->Tint : draw->Tint * own;
            Vertex[] all = Room(ref vertices, checked(VertexCount + mesh->VertexCount));
            fixed(CtMeshVertex* posed = Room(ref skinned, mesh->VertexCount)) {
                Api.ct_mesh_skin(draw, posed);
                for (CtMeshVertex* at = posed; at < posed + mesh->VertexCount; at++) {
                    all[VertexCount++] = new Vertex { Position = at->Position, U = at->U, V = at->V,
                                                      Color = at->Color * tint };
                }
            }
        }

        void AddPart(Surface surface, int firstIndex, int indexCount, int baseVertex) {
            Room(ref parts, PartCount + 1)[PartCount++] = new MeshPart {
                Surface = surface,
                FirstIndex = firstIndex,
                IndexCount = indexCount,
                BaseVertex = baseVertex,
            };
        }
    }
}
