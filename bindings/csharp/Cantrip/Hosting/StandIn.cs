using System;

namespace Cantrip.Hosting {
    /// <summary>
    /// A soft shape for a texture that is missing, so that the effect still reads.
    /// </summary>
    public static class StandIn {
        const int Side = 32;

        /// <summary>
        /// Colour fades with alpha, since some blend pairs read only one of them.
        /// </summary>
        public static Picture For(TextureUse use) {
            var picture = new Picture(Side, Side);
            for (int i = 0; i < picture.Pixels.Length; i++) {
                double u = use == TextureUse.Band ? 0 : FromCenter(i / 4 % Side);
                double v = use == TextureUse.Trail ? 0 : FromCenter(i / 4 / Side);
                picture.Pixels[i] = (byte)(255 * Math.Max(0, 1 - Math.Sqrt(u * u + v * v)));
            }
            return picture;
        }

        static double FromCenter(int pixel) => 2.0 * pixel / (Side - 1) - 1;
    }
}
