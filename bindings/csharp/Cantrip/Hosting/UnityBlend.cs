using System;

namespace Cantrip.Hosting {
    /// <summary>Blend factors as UnityEngine.Rendering.BlendMode numbers them.</summary>
    public static class UnityBlend {
        static readonly BlendFactor[] ByMode = {
            BlendFactor.Zero,
            BlendFactor.One,
            BlendFactor.DestinationColor,
            BlendFactor.SourceColor,
            BlendFactor.InverseDestinationColor,
            BlendFactor.SourceAlpha,
            BlendFactor.InverseSourceColor,
            BlendFactor.DestinationAlpha,
            BlendFactor.InverseDestinationAlpha,
            BlendFactor.SourceAlphaSaturated,
            BlendFactor.InverseSourceAlpha,
        };

        /// <summary>A model may keep one of the two factors that stand for a whole pair.</summary>
        public static void ModesOf(Blend blend, out int source, out int destination) {
            int alpha = ModeOf(BlendFactor.SourceAlpha),
                rest = ModeOf(BlendFactor.InverseSourceAlpha);
            bool both = blend.Source == BlendFactor.BothSourceAlpha;
            bool inverse = blend.Source == BlendFactor.BothInverseSourceAlpha;
            source = both ? alpha : inverse ? rest : ModeOf(blend.Source);
            destination = both ? rest : inverse ? alpha : ModeOf(blend.Destination);
        }

        static int ModeOf(BlendFactor factor) => Math.Max(0, Array.IndexOf(ByMode, factor));
    }
}
