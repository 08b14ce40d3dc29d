using System;
using Cantrip.Interop;

namespace Cantrip {
    /// <summary>
    /// How a batch is drawn. Equal surfaces can share one of the host's materials.
    /// </summary>
    public struct Surface : IEquatable<Surface> {
        /// <summary>
        /// Names an effect's material in every frame and world; 0 for the parts of a model.
        /// </summary>
        public readonly ulong Id;
        /// <summary>For Assets.LoadPicture; empty for plain white.</summary>
        public readonly string Texture;
        public readonly TextureUse TextureUse;
        public readonly Blend Blend;
        public readonly Pass Pass;
        /// <summary>Repeat the texture; otherwise clamp it.</summary>
        public readonly bool Wrap;
        public readonly bool DepthTest;
        /// <summary>Fade out near solid geometry, if you can.</summary>
        public readonly bool SoftEdge;
        /// <summary>Only for the parts of a model.</summary>
        public readonly bool WriteDepth, AlphaTest;
        /// <summary>The texture's alpha is a mask for reflections: take it as 1.</summary>
        public readonly bool IgnoreTextureAlpha;

        readonly ulong textureId, featuresId;

        internal unsafe Surface(World world, CtMaterial* material, bool writeDepth = false,
                                bool alphaTest = false, bool ignoreTextureAlpha = false) {
            Id = material->Id;
            textureId = material->TextureId;
            featuresId = material->Features != null ? Id : 0;
            Texture = world.Texts.Of(material->Texture, textureId);
            TextureUse = material->TextureUse;
            Blend = material->Blend;
            Pass = material->Pass;
            Wrap = material->Wrap;
            DepthTest = material->DepthTest;
            SoftEdge = material->SoftEdge;
            WriteDepth = writeDepth;
            AlphaTest = alphaTest;
            IgnoreTextureAlpha = ignoreTextureAlpha;
        }

        int State => (int)Blend.Source | (int)Blend.Destination << 4 | (int)Pass << 8 |
                     (int)TextureUse << 12 | Bit(Wrap, 16) | Bit(DepthTest, 17) |
                     Bit(SoftEdge, 18) | Bit(WriteDepth, 19) | Bit(AlphaTest, 20) |
                     Bit(IgnoreTextureAlpha, 21);

        public bool Equals(Surface other) => textureId == other.textureId
                                             && featuresId == other.featuresId
                                             && State == other.State;
        public override bool Equals(object obj) => obj is Surface && Equals((Surface)obj);
        public override int GetHashCode() => (textureId ^ featuresId).GetHashCode() ^ State;

        static int Bit(bool set, int place) => set ? 1 << place : 0;
    }
}
