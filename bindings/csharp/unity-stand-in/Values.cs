using System;

namespace UnityEngine {
    public struct Vector3 {
        public float x, y, z;

        public Vector3(float x, float y, float z) {
            this.x = x;
            this.y = y;
            this.z = z;
        }

        public static Vector3 zero => new Vector3();

        public static Vector3 operator -(Vector3 a, Vector3 b) => new Vector3(a.x - b.x, a.y - b.y,
                                                                              a.z - b.z);
    }

    public struct Quaternion {
        public float x, y, z, w;

        /// <summary>About Y alone.</summary>
        public static Quaternion Euler(Vector3 degrees) {
            double half = degrees.y * Mathf.Deg2Rad / 2;
            return new Quaternion { y = (float)Math.Sin(half), w = (float)Math.Cos(half) };
        }
    }

    public struct Bounds {
        public Bounds(Vector3 center, Vector3 size) {
            min = new Vector3(center.x - size.x / 2, center.y - size.y / 2, center.z - size.z / 2);
            max = new Vector3(min.x + size.x, min.y + size.y, min.z + size.z);
        }

        public Vector3 min { get; }
        public Vector3 max { get; }
    }

    public static class Mathf { public const float Deg2Rad = (float)Math.PI / 180; }
}
