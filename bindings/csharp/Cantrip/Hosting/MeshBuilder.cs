using System;
using Cantrip.Interop;

namespace Cantrip.Hosting {
    /// <summary>A run of triangles with one surface.</summary>
    public struct MeshPart {
        public Surface Surface;
        public int FirstIndex, IndexCount;
        /// <summary>Added to each of its indices.</summary>
        public int BaseVertex;
        /// <summary>Its normals are a mesh's own; others are turned to face the camera.</summary>
        public bool HasOwnNormals;
    }

    /// <summary>
    /// Turns a frame into one indexed mesh, with a part for each model and batch, to be drawn in
    /// order. The arrays only grow, so go by the counts.
    /// </summary>
    public sealed unsafe class MeshBuilder {
        public const int TableWidth = 2048;
        const int CornersOfQuad = 6;
        static readonly Blend Solid =
            new Blend { Source = BlendFactor.One, Destination = BlendFactor.Zero };

        Vertex[] vertices = new Vertex[0];
        uint[] indices = new uint[0];
        MeshPart[] parts = new MeshPart[0];
        VertexDetail[] details = new VertexDetail[0];
        float[] shadings = new float[0];
        CtMaterial[] materials = new CtMaterial[0];
        CtMeshVertex[] skinned = new CtMeshVertex[0];
        // The quads come first, so the indices begin 0, 1, 2, ... and this many are right already.
        int counted;
        World built;
        long made;

        /// <summary>
        /// For a host that draws with shaders/cantrip.glsl: parts have their materials' features.
        /// Otherwise each is its main texture and colour, and distortion is left out.
        /// </summary>
        public bool Full { get; set; }
        /// <summary>One for each vertex, if HasDetails. Parts that need none leave theirs
        /// unset.</summary>
        public VertexDetail[] Details => details;
        public bool HasDetails { get; private set; }
        /// <summary>For ct_shadings: whole rows of it, of which ShadingFloats are in use.</summary>
        public float[] Shadings => shadings;
        public int ShadingFloats { get; private set; }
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
                CtDrawList* list = world.Draw(turn, Full);
                built = world;
                made = world.Drawings.Now;
                HasDetails = false;
                AddShadings(list);
                int corners = AddQuads(list);
                AddTriangles(list);
                PartCount = 0;
                if (list->HandoverCount > 0) {
                    CtMeshes models = Api.ct_world_effect_meshes(turn.World, list);
                    for (int i = 0; i < models.Count; i++) AddModel(world, models.Items + i);
                }
                for (int i = 0; i < list->BatchCount; i++)
                    AddBatch(world, list, list->Batches + i, corners);
                if (HasDetails) Room(ref details, VertexCount);
                return new DrawList(world, list);
            }
        }

        /// <summary>
        /// A new object, to keep by the part's surface. `missing` has bit n set if Maps[n] could
        /// not be loaded. Call it before the world steps or draws again.
        /// </summary>
        public ShaderSetup SetupOf(int part, int missing = 0) {
            if (part < 0 || part >= PartCount) throw new ArgumentOutOfRangeException(nameof(part));
            using (built.Enter()) {
                built.Drawings.Check(made);
                CtMaterial material = materials[part];
                return new ShaderSetup(built, &material, parts[part].Surface, missing);
            }
        }

        static T[] Room<T>(ref T[] array, int count) {
            if (array.Length < count) Array.Resize(ref array, checked(count + count / 2));
            return array;
        }

        void AddShadings(CtDrawList* list) {
            const int row = 4 * TableWidth;
            ShadingFloats = checked(list->ShadingCount * (sizeof(CtShading) / sizeof(float)));
            if (shadings.Length < ShadingFloats)
                shadings = new float[checked((ShadingFloats / row * 2 + 1) * row)];
            long size = (long)ShadingFloats * sizeof(float);
            fixed(float* first = shadings) Buffer.MemoryCopy(list->Shadings, first, size, size);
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

        void AddBatch(World world, CtDrawList* list, CtBatch* batch, int corners) {
            CtMaterial* material = &batch->Material;
            if ((material->Pass == Pass.Distortion && !Full) || batch->Count <= 0) return;
            var surface = new Surface(world, material);
            bool detailed = material->Features != null &&
                            (material->Features->Bits & (uint)Feature.Details) != 0;
            HasDetails |= detailed;
            if (batch->Geometry == Geometry.Quads) {
                int first = CornersOfQuad * batch->First;
                AddPart(surface, material, first, CornersOfQuad * batch->Count, 0);
                if (detailed) Expand(list, batch, first, true);
            } else if (batch->Geometry == Geometry.Triangles) {
                AddPart(surface, material, corners + batch->First, batch->Count, corners);
                if (detailed) CopyDetails(list, batch, corners);
            } else {
                AddInstances(list, batch, surface, detailed);
            }
        }

        void Expand(CtDrawList* list, CtBatch* batch, int first, bool detailed) {
            fixed(Vertex* all = Room(ref vertices, VertexCount)) {
                fixed(VertexDetail* beside = detailed ? Room(ref details, VertexCount) : null) {
                    Api.ct_batch_expand(list, batch, all + first, detailed ? beside + first : null);
                }
            }
        }

        void CopyDetails(CtDrawList* list, CtBatch* batch, int corners) {
            VertexDetail[] all = Room(ref details, VertexCount);
            for (int i = batch->First; i < batch->First + batch->Count; i++) {
                int vertex = (int)list->Indices[i];
                all[corners + vertex] =
                    list->Details[batch->FirstDetail + vertex - batch->FirstVertex];
            }
        }

        void AddInstances(CtDrawList* list, CtBatch* batch, Surface surface, bool detailed) {
            CtStaticFrame* mesh = batch->Mesh;
            int first = VertexCount, count = checked(batch->Count * mesh->IndexCount);
            AddPart(surface, &batch->Material, IndexCount, count, first);
            parts[PartCount - 1].HasOwnNormals = true;
            VertexCount = checked(first + batch->Count * mesh->VertexCount);
            Expand(list, batch, first, detailed);
            uint[] all = Room(ref indices, checked(IndexCount + count));
            for (int i = 0; i < batch->Count; i++) {
                uint shift = (uint)(i * mesh->VertexCount);
                for (int j = 0; j < mesh->IndexCount; j++)
                    all[IndexCount++] = mesh->Indices[j] + shift;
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
            AddPart(surface, &material, IndexCount, mesh->IndexCount, VertexCount);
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

        void AddPart(Surface surface, CtMaterial* material, int firstIndex, int indexCount,
                     int baseVertex) {
            Room(ref materials, PartCount + 1)[PartCount] = *material;
            Room(ref parts, PartCount + 1)[PartCount++] = new MeshPart {
                Surface = surface,
                FirstIndex = firstIndex,
                IndexCount = indexCount,
                BaseVertex = baseVertex,
            };
        }
    }
}
