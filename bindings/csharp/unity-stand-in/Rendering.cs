using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine.Rendering;

namespace UnityEngine.Rendering {
    public enum VertexAttribute { Position = 0, TexCoord0 = 4, TexCoord1 = 5 }
    public enum VertexAttributeFormat { Float32 = 0, UNorm8 = 2 }
    public enum IndexFormat { UInt32 = 1 }
    public enum ShadowCastingMode { Off }
    public enum CompareFunction { LessEqual = 4, Always = 8 }
    public enum RenderQueue { Transparent = 3000 }

    [Flags]
    public enum MeshUpdateFlags {
        DontValidateIndices = 1,
        DontResetBoneBounds = 2,
        DontRecalculateBounds = 8
    }

    public struct VertexAttributeDescriptor {
        internal readonly int Size;

        public VertexAttributeDescriptor(VertexAttribute attribute, VertexAttributeFormat format,
                                         int dimension) {
            Size = dimension * (format == VertexAttributeFormat.Float32 ? 4 : 1);
        }
    }

    public struct SubMeshDescriptor {
        public SubMeshDescriptor(int indexStart, int indexCount) : this() {
            this.indexStart = indexStart;
            this.indexCount = indexCount;
        }

        public int indexStart { get; }
        public int indexCount { get; }
        public int baseVertex { get; set; }
        public int vertexCount { get; set; }
        public Bounds bounds { get; set; }
    }
}

namespace UnityEngine {
    public enum TextureFormat { RGBA32 = 4 }
    public enum TextureWrapMode { Repeat, Clamp }

    public sealed class Camera : Behaviour {
        public static Camera main => FindFirstObjectByType<Camera>();
        public bool orthographic => false;
        public float fieldOfView => 60;
        public float aspect => 16 / 9f;
        public float nearClipPlane => 0.3f;
        public float farClipPlane => 1000;
        public int pixelHeight => 1080;
    }

    public sealed class Shader : Object { public static int PropertyToID(string name) => 0; }

    public static class Resources {
        public static T Load<T>(string path)
            where T : Object {
            return null;
        }
    }

    public sealed class MaterialPropertyBlock {
        internal float Value;

        public void SetFloat(int nameID, float value) => Value = value;
    }

    public sealed class Texture2D : Object {
        public Texture2D(int width, int height, TextureFormat format, bool mipChain) {}

        public static Texture2D whiteTexture => null;
        public TextureWrapMode wrapMode { get; set; }

        public void SetPixelData<T>(T[] data, int mipLevel) {}
        public void Apply(bool updateMipmaps, bool makeNoLongerReadable) {}
    }

    public sealed class Material : Object {
        /// <summary>Not Unity's.</summary>
        public readonly Dictionary<string, float> Floats = new Dictionary<string, float>();

        public Material(Shader shader) {}

        public Texture2D mainTexture { get; set; }
        public int renderQueue { get; set; }

        public void SetFloat(string name, float value) => Floats[name] = value;
    }

    /// <summary>As Unity's does, it refuses what lies outside its buffers.</summary>
    public sealed class Mesh : Object {
        int vertexRoom, indexRoom, stride;

        public int subMeshCount { get; private set; }
        public Bounds bounds { get; set; }

        public void MarkDynamic() {}

        public void SetVertexBufferParams(int vertexCount,
                                          params VertexAttributeDescriptor[] attributes) {
            vertexRoom = vertexCount;
            stride = attributes.Sum(attribute => attribute.Size);
        }

        public void SetIndexBufferParams(int indexCount,
                                         IndexFormat format) => indexRoom = indexCount;

        public void SetVertexBufferData<T>(T[] data, int dataStart, int meshBufferStart, int count,
                                           int stream, MeshUpdateFlags flags)
            where T : struct {
            Require(System.Runtime.InteropServices.Marshal.SizeOf<T>() == stride);
            Require(dataStart + count <= data.Length && meshBufferStart + count <= vertexRoom);
        }

        public void SetIndexBufferData<T>(T[] data, int dataStart, int meshBufferStart, int count,
                                          MeshUpdateFlags flags)
            where T : struct {
            Require(dataStart + count <= data.Length && meshBufferStart + count <= indexRoom);
        }

        public void SetSubMeshes(List<SubMeshDescriptor> desc, MeshUpdateFlags flags) {
            foreach (SubMeshDescriptor part in desc) {
                Require(part.indexStart + part.indexCount <= indexRoom &&
                        part.vertexCount <= vertexRoom);
            }
            subMeshCount = desc.Count;
        }

        static void Require(bool fits) {
            if (!fits) throw new ArgumentException("the data does not fit the mesh's buffers");
        }
    }

    public sealed class MeshFilter : Component {
        public Mesh sharedMesh { get; set; }
    }

    public sealed class MeshRenderer : Component {
        /// <summary>Not Unity's: the value in each material's property block.</summary>
        public readonly Dictionary<int, float> Blocks = new Dictionary<int, float>();
        readonly List<Material> materials = new List<Material>();

        public bool enabled { get; set; }
        public ShadowCastingMode shadowCastingMode { get; set; }
        public Material[] sharedMaterials => materials.ToArray();

        public void SetPropertyBlock(MaterialPropertyBlock properties, int materialIndex) {
            if (materialIndex >= materials.Count) throw new ArgumentOutOfRangeException();
            Blocks[materialIndex] = properties.Value;
        }

        public void SetSharedMaterials(List<Material> given) {
            materials.Clear();
            materials.AddRange(given);
        }
    }
}
