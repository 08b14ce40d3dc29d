using System;
using System.Collections.Generic;
using System.Text;

namespace Cantrip.Interop {
    static unsafe class Utf8 {
        /// <summary>Text for C, in `buffer` if it fits. Null is the empty text.</summary>
        public static byte[] Encode(string text, ref byte[] buffer) {
            text = text ?? "";
            if (text.IndexOf('\0') >= 0) throw new ArgumentException("a name holds a zero byte");
            int room = Encoding.UTF8.GetMaxByteCount(text.Length) + 1;
            if (buffer == null || buffer.Length < room) buffer = new byte[room];
            buffer[Encoding.UTF8.GetBytes(text, 0, text.Length, buffer, 0)] = 0;
            return buffer;
        }

        public static string Decode(byte* text) {
            if (text == null) return null;
            int length = 0;
            while (text[length] != 0) length++;
            return Encoding.UTF8.GetString(text, length);
        }
    }

    /// <summary>
    /// Makes a string of each text once, so that reading a frame leaves no garbage.
    /// </summary>
    sealed unsafe class TextCache {
        const ulong FnvBasis = 0xCBF29CE484222325, FnvPrime = 0x100000001B3;

        readonly Dictionary<ulong, string> known = new Dictionary<ulong, string>();

        public string Of(byte* text) {
            if (text == null) return null;
            ulong hash = FnvBasis;
            for (byte* at = text; *at != 0; at++) hash = unchecked((hash ^ *at) * FnvPrime);
            return Of(text, hash);
        }

        public string Of(byte* text, ulong key) {
            if (text == null || *text == 0) return "";
            if (!known.TryGetValue(key, out string found)) known[key] = found = Utf8.Decode(text);
            return found;
        }
    }
}
