using Cantrip.Unity;
using UnityEngine;

namespace Cantrip.Samples {
    /// <summary>Add it to an empty object in a new scene: one capsule casts at another.</summary>
    public sealed class CastSample : MonoBehaviour {
        public string skill = "fireball";
        public float everySeconds = 3;

        CantripActor mage, foe;
        float nextCast;

        void Start() {
            CantripWorld world = gameObject.AddComponent<CantripWorld>();
            world.Happened += item => {
                if (item.Kind == EventKind.Hit) Debug.Log($"hit at {item.Position}");
            };
            mage = Figure("Mage", new Vector3(-4, 0, 0), 90);
            foe = Figure("Foe", new Vector3(4, 0, 0), -90);
        }

        void Update() {
            if (Time.time < nextCast) return;
            nextCast = Time.time + everySeconds;
            mage.Cast(skill, foe);
        }

        static CantripActor Figure(string label, Vector3 position, float yaw) {
            Transform feet = new GameObject(label).transform;
            feet.position = position;
            feet.rotation = Quaternion.Euler(new Vector3(0, yaw, 0));
            Transform body = GameObject.CreatePrimitive(PrimitiveType.Capsule).transform;
            body.SetParent(feet, false);
            body.localPosition = new Vector3(0, 1, 0);

            CantripActor actor = feet.gameObject.AddComponent<CantripActor>();
            actor.hooks = new[] {
                new Place { name = "HH_righthand", joint = body,
                            position = new Vector3(0.4f, 0.3f, 0.6f) },
                new Place { name = "HH_chest", joint = body,
                            position = new Vector3(0, 0.3f, 0.5f) },
            };
            actor.sockets =
                new[] { new Place { name = "staff_tip", position = new Vector3(0.4f, 2, 0.6f) } };
            return actor;
        }
    }
}
