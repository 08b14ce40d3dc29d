using System;
using System.Collections.Generic;
using Cantrip.Hosting;
using UnityEngine;
using UnityEngine.Rendering;

namespace Cantrip.Unity {
    /// <summary>A material for each surface, and the textures that they share.</summary>
    sealed class EffectMaterials : IDisposable {
        readonly Dictionary<Surface, Material> materials = new Dictionary<Surface, Material>();
        readonly Dictionary<string, Texture2D> textures = new Dictionary<string, Texture2D>();
        readonly List<UnityEngine.Object> made = new List<UnityEngine.Object>();
        readonly Shader shader = Resources.Load<Shader>("CantripEffect");
        readonly Assets assets;

        public EffectMaterials(Assets assets) {
            this.assets = assets;
        }

        public void Dispose() => made.ForEach(UnityEngine.Object.Destroy);

        /// <summary>
        /// Null, and a warning, if it is missing or broken. Wrapping belongs to a texture in Unity,
        /// so a file that is used both ways is loaded twice.
        /// </summary>
        public Texture2D Load(string path, bool wrap = false) {
            if (path.Length == 0) return Texture2D.whiteTexture;
            string key = $"{wrap} {path.ToLowerInvariant()}";
            if (textures.TryGetValue(key, out Texture2D texture)) return texture;
            try {
                texture = Upload(assets.LoadPicture(path), wrap);
            } catch (CantripException error) {
                Debug.LogWarning(error.Message);
            }
            return textures[key] = texture;
        }

        public Material For(Surface surface) {
            if (materials.TryGetValue(surface, out Material material)) return material;
            Texture2D texture = Load(surface.Texture, surface.Wrap);
            if (texture == null) texture = Upload(StandIn.For(surface.TextureUse), surface.Wrap);
            bool back = surface.Pass == Pass.ScreenBack, front = surface.Pass == Pass.ScreenFront;
            bool tested = back || (surface.DepthTest && !front);
            UnityBlend.ModesOf(surface.Blend, out int source, out int destination);

            material = new Material(shader) { mainTexture = texture };
            material.SetFloat("_SrcBlend", source);
            material.SetFloat("_DstBlend", destination);
            material.SetFloat("_ZTest",
                              (int)(tested ? CompareFunction.LessEqual : CompareFunction.Always));
            material.SetFloat("_ZWrite", surface.WriteDepth ? 1 : 0);
            material.SetFloat("_Cutoff", surface.AlphaTest ? 0.33f : 0);
            material.SetFloat("_IgnoreAlpha", surface.IgnoreTextureAlpha ? 1 : 0);
            material.SetFloat("_OnScreen", back || front ? 1 : 0);
            material.renderQueue = (int)RenderQueue.Transparent + (back ? -100 : front ? 100 : 0);
            made.Add(material);
            return materials[surface] = material;
        }

        // Unity's first row is at v = 0 too, so nothing is flipped.
        Texture2D Upload(Picture picture, bool wrap) {
            var texture = new Texture2D(picture.Width, picture.Height, TextureFormat.RGBA32, true);
            texture.wrapMode = wrap ? TextureWrapMode.Repeat : TextureWrapMode.Clamp;
            texture.SetPixelData(picture.Pixels, 0);
            texture.Apply(true, true);
            made.Add(texture);
            return texture;
        }
    }
}
