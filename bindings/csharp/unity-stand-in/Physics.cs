using System;

namespace UnityEngine {
    public struct LayerMask {
        public int value;

        public static implicit operator int(LayerMask mask) => mask.value;
        public static implicit operator LayerMask(int bits) => new LayerMask { value = bits };
    }

    public enum QueryTriggerInteraction { UseGlobal, Ignore, Collide }

    public struct RaycastHit {
        public float distance { get; set; }
        public Vector3 normal { get; set; }
    }

    /// <summary>Its one collider is on layer 0, and fills all that is beyond x = 0.</summary>
    public static class Physics {
        public static bool Raycast(Vector3 origin, Vector3 direction, out RaycastHit hitInfo,
                                   float maxDistance, int layerMask,
                                   QueryTriggerInteraction query) {
            return SphereCast(origin, 0, direction, out hitInfo, maxDistance, layerMask, query);
        }

        public static bool SphereCast(Vector3 origin, float radius, Vector3 direction,
                                      out RaycastHit hitInfo, float maxDistance, int layerMask,
                                      QueryTriggerInteraction query) {
            Vector3 d = direction;
            float along = d.x / (float)Math.Sqrt(d.x * d.x + d.y * d.y + d.z * d.z);
            float distance = (-radius - origin.x) / along;
            hitInfo = new RaycastHit { distance = distance, normal = new Vector3(-1, 0, 0) };
            return (layerMask & 1) != 0 && along > 0 && distance >= 0 && distance <= maxDistance;
        }
    }
}
