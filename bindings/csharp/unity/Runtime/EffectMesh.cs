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
        static readonly VertexAttributeDescriptor[] DetailedLayout = {
            Layout[0],
            Layout[1],
            Layout[2],
            Detail(VertexAttribute.TexCoord2),
            Detail(VertexAttribute.TexCoord3),
            Detail(VertexAttribute.TexCoord4),
        };
        // The world has culled and sorted already; equal bounds keep Unity from doing either.
        static readonly Bounds Everywhere = new Bounds(Vector3.zero, new Vector3(1e5f, 1e5f, 1e5f));

        static readonly int PartId = Shader.PropertyToID("_CantripPart");
        static readonly int OwnNormalsId = Shader.PropertyToID("_CantripOwnNormals");
        static readonly int ShadingsId = Shader.PropertyToID("ct_shadings");
        static readonly int ToLightId = Shader.PropertyToID("_CantripToLight");
        static readonly int LightId = Shader.PropertyToID("_CantripLight");
        static readonly int AmbientId = Shader.PropertyToID("_CantripAmbient");

        readonly MaterialPropertyBlock block = new MaterialPropertyBlock();
        readonly MeshBuilder builder = new MeshBuilder { Full = true };
        readonly List<SubMeshDescriptor> subMeshes = new List<SubMeshDescriptor>();
        readonly List<Material> used = new List<Material>();
        readonly List<bool> ownNormals = new List<bool>();
        readonly Mesh mesh = new Mesh { name = "Cantrip effects" };
        readonly MeshRenderer renderer;
        readonly EffectMaterials materials;
        Texture2D shadings;
        int vertexRoom, indexRoom, shadingRoom;
        bool isDetailed;

        public EffectMesh(GameObject holder, EffectMaterials materials) {
            this.materials = materials;
            mesh.MarkDynamic();
            holder.AddComponent<MeshFilter>().sharedMesh = mesh;
            renderer = holder.AddComponent<MeshRenderer>();
            renderer.shadowCastingMode = ShadowCastingMode.Off;
        }

        public void Dispose() {
            UnityEngine.Object.Destroy(mesh);
            if (shadings != null) UnityEngine.Object.Destroy(shadings);
        }

        public DrawList Show(World world) {
            DrawList list = builder.Build(world);
            renderer.enabled = builder.PartCount > 0;
            if (builder.PartCount == 0) return list;

            UploadGeometry();
            UploadShadings();
            subMeshes.Clear();
            used.Clear();
            ownNormals.Clear();
            for (int i = 0; i < builder.PartCount; i++) {
                MeshPart part = builder.Parts[i];
                Material material = materials.For(builder, i);
                if (material == null) continue;
                subMeshes.Add(new SubMeshDescriptor(part.FirstIndex, part.IndexCount) {
                    baseVertex = part.BaseVertex,
                    vertexCount = builder.VertexCount,
                    bounds = Everywhere,
                });
                used.Add(material);
                ownNormals.Add(part.HasOwnNormals);
            }
            renderer.enabled = used.Count > 0;
            if (used.Count == 0) return list;
            mesh.SetSubMeshes(subMeshes, Unchecked);
            mesh.bounds = Everywhere;
            renderer.SetSharedMaterials(used);
            SetLight();
            KeepPartsApart();
            return list;
        }

        static VertexAttributeDescriptor Detail(VertexAttribute attribute) =>
            new VertexAttributeDescriptor(attribute, VertexAttributeFormat.Float32, 4, 1);

        // The second stream is added when a material first needs it.
        void UploadGeometry() {
            if (vertexRoom != builder.Vertices.Length || (builder.HasDetails && !isDetailed)) {
                isDetailed |= builder.HasDetails;
                vertexRoom = builder.Vertices.Length;
                mesh.SetVertexBufferParams(vertexRoom, isDetailed ? DetailedLayout : Layout);
            }
            if (indexRoom != builder.Indices.Length) {
                mesh.SetIndexBufferParams(indexRoom = builder.Indices.Length, IndexFormat.UInt32);
            }
            mesh.SetVertexBufferData(builder.Vertices, 0, 0, builder.VertexCount, 0, Unchecked);
            mesh.SetIndexBufferData(builder.Indices, 0, 0, builder.IndexCount, Unchecked);
            if (builder.HasDetails)
                mesh.SetVertexBufferData(builder.Details, 0, 0, builder.VertexCount, 1, Unchecked);
        }

        void UploadShadings() {
            if (builder.ShadingFloats == 0) return;
            if (shadingRoom != builder.Shadings.Length) {
                if (shadings != null) UnityEngine.Object.Destroy(shadings);
                shadingRoom = builder.Shadings.Length;
                const int width = MeshBuilder.TableWidth;
                shadings = new Texture2D(width, shadingRoom / (4 * width), TextureFormat.RGBAFloat,
                                         1, true) { filterMode = FilterMode.Point };
                block.SetTexture(ShadingsId, shadings);
            }
            shadings.SetPixelData(builder.Shadings, 0);
            shadings.Apply(false, false);
        }

        void SetLight() {
            Light sun = RenderSettings.sun;
            Vector3 along = sun != null ? sun.transform.forward : new Vector3(0, -1, 0);
            block.SetVector(ToLightId, new Vector4(-along.x, -along.y, -along.z, 0));
            block.SetVector(LightId,
                            sun != null ? VectorOf(sun.color, sun.intensity) : default(Vector4));
            block.SetVector(AmbientId, VectorOf(RenderSettings.ambientLight, 1));
        }

        static Vector4 VectorOf(Color color, float times) => new Vector4(color.r * times,
                                                                         color.g* times,
                                                                         color.b* times, 0);

        // Unity batches sub-meshes that share a material, which turns A B A into A A B, unless
        // their property blocks differ.
        void KeepPartsApart() {
            for (int i = 0; i < used.Count; i++) {
                block.SetFloat(OwnNormalsId, ownNormals[i] ? 1 : 0);
                block.SetFloat(PartId, i);
                renderer.SetPropertyBlock(block, i);
            }
        }
    }
}
