using System;
using Cantrip.Interop;

namespace Cantrip {
    public partial struct Vec3 {
        public Vec3(float x, float y, float z) {
            X = x;
            Y = y;
            Z = z;
        }

        public static float Distance(Vec3 a, Vec3 b) {
            float x = a.X - b.X, y = a.Y - b.Y, z = a.Z - b.Z;
            return (float)Math.Sqrt(x * x + y * y + z * z);
        }

        public override string ToString() {
            return FormattableString.Invariant($"({X:0.####}, {Y:0.####}, {Z:0.####})");
        }
    }

    public partial struct Quat {
        public Quat(float x, float y, float z, float w) {
            X = x;
            Y = y;
            Z = z;
            W = w;
        }

        /// <summary>A turn in radians, with the same bits on every platform.</summary>
        public static Quat FromAxis(Vec3 axis, float angle) => Api.ct_quat_from_axis(axis, angle);
    }

    public partial struct Affine {
        /// <summary>Scales, then rotates by a unit quaternion, then moves.</summary>
        public Affine(Vec3 position, Quat rotation, Vec3 scale) {
            float x = rotation.X, y = rotation.Y, z = rotation.Z, w = rotation.W;
            X = Axis(scale.X, 1 - 2 * (y * y + z * z), 2 * (x * y + w * z), 2 * (x * z - w * y));
            Y = Axis(scale.Y, 2 * (x * y - w * z), 1 - 2 * (x * x + z * z), 2 * (y * z + w * x));
            Z = Axis(scale.Z, 2 * (x * z + w * y), 2 * (y * z - w * x), 1 - 2 * (x * x + y * y));
            Origin = position;
        }

        public Affine(Vec3 position, Quat rotation = default(Quat))
            : this(position, rotation, new Vec3(1, 1, 1)) {}

        static Vec3 Axis(float length, float x, float y, float z) {
            return new Vec3(length * x, length * y, length * z);
        }
    }

    public partial struct Rgba {
        public Rgba(byte r, byte g, byte b, byte a) {
            R = r;
            G = g;
            B = b;
            A = a;
        }

        public static Rgba operator*(Rgba p, Rgba q) {
            return new Rgba(Mix(p.R, q.R), Mix(p.G, q.G), Mix(p.B, q.B), Mix(p.A, q.A));
        }

        static byte Mix(byte p, byte q) => (byte)((p * q + 127) / 255);
    }
}
