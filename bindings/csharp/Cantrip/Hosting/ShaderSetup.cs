using Cantrip.Interop;

namespace Cantrip.Hosting {
    /// <summary>One of a material's textures, and how it is read.</summary>
    public struct SampledMap {
        /// <summary>For Assets.LoadPicture; empty for plain white.</summary>
        public string Texture;
        public Filter Filter;
        public Wrap Wrap;
        public bool Mipmaps;
    }

    /// <summary>All that a host sets to draw a surface with shaders/cantrip.glsl.</summary>
    public sealed class ShaderSetup {
        const int Slots = 8, UniformCount = 104, CutoffAt = 92;
        const float ModelCutoff = 0.33f;

        /// <summary>CT_FEATURES. Bit n, from 1 to 7, says that Maps[n] is read.</summary>
        public readonly Feature Features;
        public readonly SampledMap[] Maps = new SampledMap[Slots];
        public readonly Blend Blend;
        public readonly bool Subtract, DepthTest, DepthWrite;
        public readonly Cull Cull;
        /// <summary>ct_material.</summary>
        public readonly float[] Uniforms = new float[UniformCount];

        internal unsafe ShaderSetup(World world, CtMaterial* material, Surface surface,
                                    int missing) {
            CtShaderSetup setup;
            Api.ct_material_setup(material, (uint)missing, &setup);
            Features = (Feature)setup.Features | (surface.AlphaTest ? Feature.Cutoff : 0);
            for (int i = 0; i < Slots; i++) {
                CtSampledMap* map = &setup.Maps0 + i;
                Maps[i] = new SampledMap {
                    Texture = i == 0 ? surface.Texture : world.Texts.Of(map->Texture),
                    Filter = map->Filter,
                    Wrap = map->Wrap,
                    Mipmaps = !map->NoMipmaps,
                };
            }
            Blend = setup.Blend;
            Subtract = setup.Subtract;
            DepthTest = setup.DepthTest;
            DepthWrite = setup.DepthWrite || surface.WriteDepth;
            Cull = setup.Cull;
            for (int i = 0; i < UniformCount; i++) Uniforms[i] = setup.Uniforms[i];
            if (surface.AlphaTest) Uniforms[CutoffAt] = ModelCutoff;
        }

        public bool Has(Feature any) => (Features & any) != 0;
        public bool Reads(int slot) => slot == 0 || Has((Feature)(1 << slot));
    }
}
