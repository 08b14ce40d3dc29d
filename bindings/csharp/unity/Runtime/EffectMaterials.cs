using System;
using System.Collections.Generic;
using Cantrip.Hosting;
using UnityEngine;
using UnityEngine.Rendering;

namespace Cantrip.Unity {
    /// <summary>A material for each surface, and the textures that they share.</summary>
    sealed class EffectMaterials : IDisposable {
        const Feature Shifting = Feature.Distort | Feature.Refract,
                      Plain = Feature.Soft | Feature.StandIn;
        // Smaller levels would blur a sheet's cells into each other.
        const int LinearFilterLevels = 4;

        readonly Dictionary<Surface, Material> materials = new Dictionary<Surface, Material>();
        readonly Dictionary<string, Texture2D> textures = new Dictionary<string, Texture2D>();
        readonly HashSet<string> broken = new HashSet<string>(StringComparer.OrdinalIgnoreCase);
        readonly List<UnityEngine.Object> made = new List<UnityEngine.Object>();
        readonly Assets assets;
        readonly bool softEdges, distortion, isBuiltIn;

        public EffectMaterials(Assets assets, bool softEdges, bool distortion) {
            this.assets = assets;
            this.softEdges = softEdges;
            this.distortion = distortion;
            isBuiltIn = GraphicsSettings.currentRenderPipeline == null;
        }

        /// <summary>Whether a material has been made that reads the camera's depth.</summary>
        public bool NeedsDepth { get; private set; }

        public void Dispose() => made.ForEach(UnityEngine.Object.Destroy);

        /// <summary>Ahead of its use, as most materials read it.</summary>
        public void Load(string path) => Load(new SampledMap { Texture = path, Wrap = Wrap.Clamp,
                                                               Mipmaps = true },
                                              false);

        /// <summary>Null for a part that is not drawn.</summary>
        public Material For(MeshBuilder builder, int part) {
            Surface surface = builder.Parts[part].Surface;
            if (materials.TryGetValue(surface, out Material material)) return material;
            ShaderSetup setup = builder.SetupOf(part);
            if (setup.Has(Shifting) && !distortion) return materials[surface] = null;
            bool grabs = setup.Has(Shifting) && isBuiltIn;
            material =
                new Material(Resources.Load<Shader>(grabs ? "CantripGrab" : "CantripEffect"));
            made.Add(material);
            int missing = 0;
            for (int slot = 0; slot < setup.Maps.Length; slot++) {
                if (!setup.Reads(slot)) continue;
                Texture2D texture = Load(setup.Maps[slot], surface.IgnoreTextureAlpha);
                if (texture == null) missing |= 1 << slot;
                material.SetTexture($"ct_map{slot}",
                                    texture != null ? texture : Texture2D.whiteTexture);
            }
            setup = builder.SetupOf(part, missing);
            if (setup.Has(Feature.StandIn))
                material.SetTexture("ct_map0",
                                    Upload(StandIn.For(surface.TextureUse), setup.Maps[0]));
            Dress(material, setup, surface.Pass);
            return materials[surface] = material;
        }

        void Dress(Material material, ShaderSetup setup, Pass pass) {
            bool back = pass == Pass.ScreenBack, front = pass == Pass.ScreenFront;
            Feature features = softEdges ? setup.Features : setup.Features & ~Feature.Soft;
            NeedsDepth |= (features & Feature.Soft) != 0;
            if (setup.Has(~Plain)) material.EnableKeyword("CANTRIP_FEATURES");
            material.SetInteger("_Features", (int)features);
            float[] all = setup.Uniforms;
            var vectors = new Vector4[all.Length / 4];
            for (int i = 0; i < vectors.Length; i++)
                vectors[i] =
                    new Vector4(all[4 * i], all[4 * i + 1], all[4 * i + 2], all[4 * i + 3]);
            material.SetVectorArray("ct_material", vectors);

            UnityBlend.ModesOf(setup.Blend, out int source, out int destination);
            bool tested = back || setup.DepthTest;
            CullMode cull = setup.Cull == Cull.None   ? CullMode.Off
                            : setup.Cull == Cull.Back ? CullMode.Back
                                                      : CullMode.Front;
            material.SetFloat("_SrcBlend", source);
            material.SetFloat("_DstBlend", destination);
            material.SetFloat("_BlendOp",
                              (int)(setup.Subtract ? BlendOp.ReverseSubtract : BlendOp.Add));
            material.SetFloat("_ZTest",
                              (int)(tested ? CompareFunction.LessEqual : CompareFunction.Always));
            material.SetFloat("_ZWrite", setup.DepthWrite ? 1 : 0);
            material.SetFloat("_Cull", (int)cull);
            material.SetFloat("_OnScreen", back || front ? 1 : 0);
            // URP's picture holds only what is opaque, so it would wipe out the effects under it.
            int early = setup.Has(Shifting) && !isBuiltIn ? -50 : 0;
            material.renderQueue = (int)RenderQueue.Transparent + (back    ? -100
                                                                   : front ? 100
                                                                           : early);
        }

        // Null, and one warning, if it is missing or broken. Sampling belongs to a texture in
        // Unity, so a file that is read in two ways is loaded twice.
        Texture2D Load(SampledMap map, bool withoutAlpha) {
            if (map.Texture.Length == 0) return Texture2D.whiteTexture;
            if (broken.Contains(map.Texture)) return null;
            string key =
                $"{map.Filter} {map.Wrap} {map.Mipmaps} {withoutAlpha} {map.Texture.ToLowerInvariant()}";
            if (textures.TryGetValue(key, out Texture2D texture)) return texture;
            try {
                Picture picture = assets.LoadPicture(map.Texture);
                for (int i = 3; withoutAlpha && i < picture.Pixels.Length; i += 4)
                    picture.Pixels[i] = 255;
                return textures[key] = Upload(picture, map);
            } catch (CantripException error) {
                Debug.LogWarning(error.Message);
                broken.Add(map.Texture);
                return null;
            }
        }

        // Unity's first row is at v = 0 too, so nothing is flipped. It is marked as linear so that
        // the shader gets the numbers as they are stored.
        Texture2D Upload(Picture picture, SampledMap map) {
            int most = !map.Mipmaps                  ? 1
                       : map.Filter == Filter.Linear ? LinearFilterLevels
                                                     : int.MaxValue,
                levels = 1;
            while (levels < most && Math.Max(picture.Width, picture.Height) >> levels > 0) levels++;
            var texture =
                new Texture2D(picture.Width, picture.Height, TextureFormat.RGBA32, levels, true);
            texture.wrapMode = map.Wrap == Wrap.Repeat   ? TextureWrapMode.Repeat
                               : map.Wrap == Wrap.Mirror ? TextureWrapMode.Mirror
                                                         : TextureWrapMode.Clamp;
            texture.filterMode = map.Filter == Filter.Linear    ? FilterMode.Bilinear
                                 : map.Filter == Filter.Nearest ? FilterMode.Point
                                                                : FilterMode.Trilinear;
            texture.SetPixelData(picture.Pixels, 0);
            texture.Apply(true, true);
            made.Add(texture);
            return texture;
        }
    }
}
