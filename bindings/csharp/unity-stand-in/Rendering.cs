using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine.Rendering;

namespace UnityEngine.Rendering {
    public enum VertexAttribute {
        Position = 0,
        TexCoord0 = 4,
        TexCoord1,
        TexCoord2,
        TexCoord3,
        TexCoord4
    }
    public enum VertexAttributeFormat { Float32 = 0, UNorm8 = 2 }
    public enum IndexFormat { UInt32 = 1 }
    public enum ShadowCastingMode { Off }
    public enum CompareFunction { LessEqual = 4, Always = 8 }
    public enum CullMode { Off, Front, Back }
    public enum BlendOp { Add = 0, ReverseSubtract = 2 }
    public class RenderPipelineAsset {}
    public static class GraphicsSettings {
        /// <summary>Unity's cannot be set.</summary>
        public static RenderPipelineAsset currentRenderPipeline { get; set; }
    }
    public enum RenderQueue { Transparent = 3000 }

    [Flags]
    public enum MeshUpdateFlags {
        DontValidateIndices = 1,
        DontResetBoneBounds = 2,
        DontRecalculateBounds = 8
    }

    public struct VertexAttributeDescriptor {
        internal readonly int Size, Stream;

        public VertexAttributeDescriptor(VertexAttribute attribute, VertexAttributeFormat format,
                                         int dimension, int stream = 0) {
            Stream = stream;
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
    public enum TextureFormat { RGBA32 = 4, RGBAFloat = 20 }
    public enum TextureWrapMode { Repeat, Clamp, Mirror }
    public enum FilterMode { Point, Bilinear, Trilinear }
    [Flags]
    public enum DepthTextureMode { None, Depth }

    public struct Color {
        public float r, g, b, a;
    }

    public struct Vector4 {
        public float x, y, z, w;

        public Vector4(float x, float y, float z, float w) {
            this.x = x;
            this.y = y;
            this.z = z;
            this.w = w;
        }
    }

    public sealed class Light : Behaviour {
        public Color color { get; set; }
        public float intensity { get; set; }
    }

    public static class RenderSettings {
        public static Light sun { get; set; }
        public static Color ambientLight { get; set; }
    }

    public sealed class Camera : Behaviour {
        public static Camera main => FindAnyObjectByType<Camera>();
        public bool orthographic => false;
        public float fieldOfView => 60;
        public float aspect => 16 / 9f;
        public float nearClipPlane => 0.3f;
        public float farClipPlane => 1000;
        public int pixelHeight => 1080;
        public DepthTextureMode depthTextureMode { get; set; }
    }

    public sealed class Shader : Object { public static int PropertyToID(string name) => 0; }

    public static class Resources {
        internal static string Last;

        public static T Load<T>(string path)
            where T : Object {
            Last = path;
            return null;
        }
    }

    public sealed class MaterialPropertyBlock {
        internal float Value;

        public void SetFloat(int nameID, float value) => Value = value;
        public void SetVector(int nameID, Vector4 value) {}
        public void SetTexture(int nameID, Texture2D value) {}
    }

    public sealed class Texture2D : Object {
        readonly int size;

        public Texture2D(int width, int height, TextureFormat format, int mipCount, bool linear) {
            if (Math.Max(width, height) >> (mipCount - 1) == 0)
                throw new ArgumentException("too many mipmaps");
            size = width * height * (format == TextureFormat.RGBA32 ? 4 : 16);
        }

        static Texture2D() {
            whiteTexture = new Texture2D(1, 1, TextureFormat.RGBA32, 1, false);
            Alive.Remove(whiteTexture);
        }

        public static Texture2D whiteTexture { get; }
        public TextureWrapMode wrapMode { get; set; }
        public FilterMode filterMode { get; set; }
        /// <summary>Not Unity's.</summary>
        public Array Pixels { get; private set; }

        public void SetPixelData<T>(T[] data, int mipLevel) {
            if (Buffer.ByteLength(data) < size) throw new ArgumentException("too few pixels");
            Pixels = data;
        }

        public void Apply(bool updateMipmaps, bool makeNoLongerReadable) {}
    }

    public sealed class Material : Object {
        /// <summary>Not Unity's.</summary>
        public readonly Dictionary<string, float> Floats = new Dictionary<string, float>();

        /// <summary>Nor are these.</summary>
        public readonly Dictionary<string, Texture2D> Textures =
            new Dictionary<string, Texture2D>();
        public readonly HashSet<string> Keywords = new HashSet<string>();
        public readonly string ShaderName = Resources.Last;
        public int Features;
        public Vector4[] Vectors;

        public Material(Shader shader) {}

        public int renderQueue { get; set; }

        public void SetFloat(string name, float value) => Floats[name] = value;
        public void SetInteger(string name, int value) => Features = value;
        public void SetVectorArray(string name, Vector4[] values) => Vectors = values;
        public void SetTexture(string name, Texture2D value) => Textures[name] = value;
        public void EnableKeyword(string keyword) => Keywords.Add(keyword);
    }

    /// <summary>As Unity's does, it refuses what lies outside its buffers.</summary>
    public sealed class Mesh : Object {
        int vertexRoom, indexRoom;
        VertexAttributeDescriptor[] layout;

        public int subMeshCount { get; private set; }
        public Bounds bounds { get; set; }

        public void MarkDynamic() {}

        public void SetVertexBufferParams(int vertexCount,
                                          params VertexAttributeDescriptor[] attributes) {
            vertexRoom = vertexCount;
            layout = attributes;
        }

        public void SetIndexBufferParams(int indexCount,
                                         IndexFormat format) => indexRoom = indexCount;

        public void SetVertexBufferData<T>(T[] data, int dataStart, int meshBufferStart, int count,
                                           int stream, MeshUpdateFlags flags)
            where T : struct {
            int stride = layout.Where(each => each.Stream == stream).Sum(each => each.Size);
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
