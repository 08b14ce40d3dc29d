using System;
using System.Collections.Generic;
using Cantrip.Hosting;
using UnityEngine;
using UnityEngine.Rendering;

namespace Cantrip.Unity {
    /// <summary>Shows a world as one mesh, whose sub-meshes Unity draws in order.</summary>
    sealed class EffectMesh : IDisposable {
        const MeshUpdateFlags Unchecked = MeshUpdateFlags.DontValidateIndices |
                                          MeshUpdateFlags.DontRecalculateBounds |
                                          MeshUpdateFlags.DontResetBoneBounds;
        // Unity puts a colour before the texture coordinates, so ours passes as a second set.
        static readonly VertexAttributeDescriptor[] Layout = {
            new VertexAttributeDescriptor(VertexAttribute.Position, VertexAttributeFormat.Float32,
                                          3),
            new VertexAttributeDescriptor(VertexAttribute.TexCoord0, VertexAttributeFormat.Float32,
                                          2),
            new VertexAttributeDescriptor(VertexAttribute.TexCoord1, VertexAttributeFormat.UNorm8,
                                          4),
        };
        // The world has culled and sorted already; equal bounds keep Unity from doing either.
        static readonly Bounds Everywhere = new Bounds(Vector3.zero, new Vector3(1e5f, 1e5f, 1e5f));

        static readonly int PartId = Shader.PropertyToID("_CantripPart");

        readonly MaterialPropertyBlock block = new MaterialPropertyBlock();
        readonly MeshBuilder builder = new MeshBuilder();
        readonly List<SubMeshDescriptor> subMeshes = new List<SubMeshDescriptor>();
        readonly List<Material> used = new List<Material>();
        readonly Mesh mesh = new Mesh { name = "Cantrip effects" };
        readonly MeshRenderer renderer;
        readonly EffectMaterials materials;
        int vertexRoom, indexRoom;

        public EffectMesh(GameObject holder, EffectMaterials materials) {
            this.materials = materials;
            mesh.MarkDynamic();
            holder.AddComponent<MeshFilter>().sharedMesh = mesh;
            renderer = holder.AddComponent<MeshRenderer>();
            renderer.shadowCastingMode = ShadowCastingMode.Off;
        }

        public void Dispose() => UnityEngine.Object.Destroy(mesh);

        public DrawList Show(World world) {
            DrawList list = builder.Build(world);
            renderer.enabled = builder.PartCount > 0;
            if (builder.PartCount == 0) return list;

            if (vertexRoom != builder.Vertices.Length) {
                mesh.SetVertexBufferParams(vertexRoom = builder.Vertices.Length, Layout);
            }
            if (indexRoom != builder.Indices.Length) {
                mesh.SetIndexBufferParams(indexRoom = builder.Indices.Length, IndexFormat.UInt32);
            }
            mesh.SetVertexBufferData(builder.Vertices, 0, 0, builder.VertexCount, 0, Unchecked);
            mesh.SetIndexBufferData(builder.Indices, 0, 0, builder.IndexCount, Unchecked);
            subMeshes.Clear();
            used.Clear();
            for (int i = 0; i < builder.PartCount; i++) {
                MeshPart part = builder.Parts[i];
                subMeshes.Add(new SubMeshDescriptor(part.FirstIndex, part.IndexCount) {
                    baseVertex = part.BaseVertex,
                    vertexCount = builder.VertexCount,
                    bounds = Everywhere,
                });
                used.Add(materials.For(part.Surface));
            }
            mesh.SetSubMeshes(subMeshes, Unchecked);
            mesh.bounds = Everywhere;
            renderer.SetSharedMaterials(used);
            KeepPartsApart();
            return list;
        }

        // Unity batches sub-meshes that share a material, which turns A B A into A A B, unless
        // their property blocks differ.
        void KeepPartsApart() {
            for (int i = 0; i < used.Count; i++) {
                block.SetFloat(PartId, i);
                renderer.SetPropertyBlock(block, i);
            }
        }
    }
}
