using UnityEngine;

namespace Cantrip.Unity {
    /// <summary>Both are left-handed, with Y up and metres, so values cross as they are.</summary>
    public static class Conversions {
        public static Vec3 ToCantrip(this Vector3 v) => new Vec3(v.x, v.y, v.z);
        public static Quat ToCantrip(this Quaternion q) => new Quat(q.x, q.y, q.z, q.w);
        public static Vector3 ToUnity(this Vec3 v) => new Vector3(v.X, v.Y, v.Z);
    }
}
