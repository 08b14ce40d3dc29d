using System;
using System.Runtime.InteropServices;
using Cantrip.Interop;

namespace Cantrip {
    /// <summary>A decoded texture.</summary>
    public sealed class Picture {
        internal Picture(int width, int height) {
            Width = width;
            Height = height;
            Pixels = new byte[4 * width * height];
        }

        public int Width { get; }
        public int Height { get; }
        /// <summary>8-bit RGBA, not premultiplied, row by row from v = 0.</summary>
        public byte[] Pixels { get; }

        /// <summary>Reads DDS, TGA, BMP, PNG or JPEG. `name` is for the error's message.</summary>
        public static unsafe Picture Decode(byte[] file, string name) {
            if (file == null) throw new ArgumentNullException(nameof(file));
            var error = new CtError();
            var image = new CtImage();
            byte[] buffer = null;
            fixed(byte* bytes = file, text = Utf8.Encode(name, ref buffer)) {
                Api.ct_image_decode(bytes, (UIntPtr)file.Length, text, &image, &error);
            }
            if (image.Pixels == null) throw new CantripException(&error);
            try {
                var picture = new Picture(image.Width, image.Height);
                Marshal.Copy((IntPtr)image.Pixels, picture.Pixels, 0, picture.Pixels.Length);
                return picture;
            } finally {
                Api.ct_image_free(&image);
            }
        }
    }
}
