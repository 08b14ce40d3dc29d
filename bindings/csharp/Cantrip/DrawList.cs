using Cantrip.Interop;

namespace Cantrip {
    /// <summary>
    /// All that effects show in one frame. Draw the batches in order: unlit, two-sided, writing no
    /// depth, and coloured texture times vertex colour.
    /// </summary>
    public unsafe struct DrawList {
        static readonly ItemReader<Quad> ReadQuad = (world, items, i) => ((Quad*)items)[i];
        static readonly ItemReader<Vertex> ReadVertex = (world, items, i) => ((Vertex*)items)[i];
        static readonly ItemReader<uint> ReadIndex = (world, items, i) => ((uint*)items)[i];
        static readonly ItemReader<EffectLight> ReadLight = (world, items, i) =>
            ((EffectLight*)items)[i];
        static readonly ItemReader<Batch> ReadBatch = (world, items, i) =>
            new Batch(world, (CtBatch*)items + i);
        static readonly ItemReader<Surface> ReadMaterial = (world, items, i) =>
            new Surface(world, (CtMaterial*)items + i);
        static readonly ItemReader<Handover> ReadHandover = (world, items, i) =>
            new Handover(world, (CtHandover*)items + i);

        readonly World world;
        readonly long made;
        readonly CtDrawList data;

        internal DrawList(World world, CtDrawList* list) {
            this.world = world;
            made = world.Drawings.Now;
            data = *list;
        }

        public FrameList<Batch> Batches => List(data.Batches, data.BatchCount, ReadBatch);
        /// <summary>Each that the batches use, once.</summary>
        public FrameList<Surface> Materials =>
            List(data.Materials, data.MaterialCount, ReadMaterial);
        public FrameList<Quad> Quads => List(data.Quads, data.QuadCount, ReadQuad);
        public FrameList<Vertex> Vertices => List(data.Vertices, data.VertexCount, ReadVertex);
        /// <summary>Into Vertices.</summary>
        public FrameList<uint> Indices => List(data.Indices, data.IndexCount, ReadIndex);
        public FrameList<EffectLight> Lights => List(data.Lights, data.LightCount, ReadLight);
        public FrameList<Handover> Handovers =>
            List(data.Handovers, data.HandoverCount, ReadHandover);

        /// <summary>Copies all the quads at once, which is much faster than reading each.</summary>
        public void CopyQuads(Quad[] into) {
            fixed(Quad* first = into) Quads.CopyTo(first, into.Length, sizeof(Quad));
        }

        public void CopyVertices(Vertex[] into) {
            fixed(Vertex* first = into) Vertices.CopyTo(first, into.Length, sizeof(Vertex));
        }

        public void CopyIndices(uint[] into) {
            fixed(uint* first = into) Indices.CopyTo(first, into.Length, sizeof(uint));
        }

        FrameList<T> List<T>(void* items, int count, ItemReader<T> read) {
            if (world == null) return default(FrameList<T>);
            return new FrameList<T>(world, world.Drawings, made, items, count, read);
        }
    }

    public struct Batch {
        public readonly Surface Surface;
        /// <summary>Of the same surface in the draw list's Materials.</summary>
        public readonly int MaterialIndex;
        public readonly Geometry Geometry;
        /// <summary>Of the quads, or of the indices.</summary>
        public readonly int First, Count;

        internal unsafe Batch(World world, CtBatch* batch) {
            Surface = new Surface(world, &batch->Material);
            MaterialIndex = batch->MaterialIndex;
            Geometry = batch->Geometry;
            First = batch->First;
            Count = batch->Count;
        }
    }

    /// <summary>
    /// A particle that only the host can show: a model, the owner again, something of the host's
    /// own, or a decal to project on to the scene.
    /// </summary>
    public struct Handover {
        public readonly RendererKind Kind;
        /// <summary>A model's path, as its effect stores it; otherwise null.</summary>
        public readonly string Model;
        /// <summary>The game's own words in a Host renderer; otherwise null.</summary>
        public readonly string HostKind, HostDescription;
        public readonly Surface Surface;
        public readonly Actor Owner;
        /// <summary>The animation speed that an Owner renderer asks for; otherwise 1.</summary>
        public readonly float OwnerSpeed;
        /// <summary>Element to world, scale included.</summary>
        public readonly Affine Transform;
        public readonly Rgba Color;
        public readonly double AgeMs;

        internal unsafe Handover(World world, CtHandover* handover) {
            CtRendererDef* renderer = &handover->Element->Renderer;
            Kind = renderer->Type;
            bool isModel = Kind == RendererKind.Model || Kind == RendererKind.Character;
            bool isHost = Kind == RendererKind.Host;
            Model = isModel ? world.Texts.Of(renderer->As.Model.Path) : null;
            HostKind = isHost ? world.Texts.Of(renderer->As.Host.Kind) : null;
            HostDescription = isHost ? world.Texts.Of(renderer->As.Host.Description) : null;
            Surface = new Surface(world, &handover->Material);
            Owner = new Actor(world, handover->Owner);
            OwnerSpeed = handover->OwnerSpeed;
            Transform = handover->Transform;
            Color = handover->Color;
            AgeMs = handover->AgeMs;
        }
    }
}
