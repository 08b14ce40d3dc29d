// The files in this folder stand in for the part of Unity's API that the package uses, so that its
// scripts compile and run without Unity. They keep what they are given, and draw and play nothing.
using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;

namespace UnityEngine {
    public class Object {
        /// <summary>Not Unity's: all that has been made and not destroyed.</summary>
        public static readonly List<Object> Alive = new List<Object>();

        bool destroyed;

        public Object() {
            Alive.Add(this);
        }

        public virtual string name { get; set; }

        public static bool operator ==(Object a, Object b) => ReferenceEquals(Live(a), Live(b));
        public static bool operator !=(Object a, Object b) => !(a == b);
        public override bool Equals(object other) => ReferenceEquals(this, other);
        public override int GetHashCode() => base.GetHashCode();

        public static T FindAnyObjectByType<T>() => Alive.OfType<T>().FirstOrDefault();
        public static void DontDestroyOnLoad(Object target) {}

        public static void Destroy(Object target) {
            if (target == null) return;
            if (target is Behaviour) ((Behaviour)target).enabled = false;
            Alive.OfType<Component>()
                .Where(part => part.gameObject == target)
                .ToList()
                .ForEach(Destroy);
            (target as Transform)
                ?.Cast<Transform>()
                .ToList()
                .ForEach(child => Destroy(child.gameObject));
            target.destroyed = true;
            Alive.Remove(target);
        }

        static Object Live(Object target) => (object)target == null || target.destroyed ? null
                                                                                        : target;
    }

    public enum PrimitiveType { Capsule = 1 }

    public sealed class GameObject : Object {
        public GameObject(string name) {
            this.name = name;
            transform = AddComponent<Transform>();
        }

        public Transform transform { get; }
        public int layer { get; set; }
        public bool activeInHierarchy => true;

        public static GameObject CreatePrimitive(PrimitiveType type) => new GameObject($"{type}");

        public T AddComponent<T>()
            where T : Component, new() {
            var component = new T { gameObject = this };
            component.SendMessage("OnEnable");
            return component;
        }
    }

    public class Component : Object {
        public GameObject gameObject { get; internal set; }
        public Transform transform => gameObject.transform;
        public override string name => gameObject.name;

        public void SendMessage(string method) {
            GetType()
                .GetMethod(method, BindingFlags.Instance | BindingFlags.NonPublic)
                ?.Invoke(this, null);
        }
    }

    public class Behaviour : Component {
        bool isEnabled = true;

        public bool enabled {
            get { return isEnabled; }
            set {
                if (isEnabled == value) return;
                isEnabled = value;
                SendMessage(value? "OnEnable": "OnDisable");
            }
        }
    }

    public class MonoBehaviour : Behaviour {}

    /// <summary>What it says of the world is right only for a root.</summary>
    public sealed class Transform : Component, IEnumerable {
        readonly List<Transform> children = new List<Transform>();

        public Vector3 localPosition { get; set; }
        public Quaternion localRotation { get; set; } = new Quaternion { w = 1 };
        public Vector3 localScale { get; set; } = new Vector3(1, 1, 1);
        public Vector3 position {
            get { return localPosition; }
            set { localPosition = value; }
        }
        public Quaternion rotation {
            get { return localRotation; }
            set { localRotation = value; }
        }
        public Vector3 lossyScale => localScale;
        public Vector3 forward => new Vector3(0, 0, 1);
        public Vector3 up => new Vector3(0, 1, 0);

        public void SetParent(Transform parent,
                              bool worldPositionStays) => parent.children.Add(this);
        public IEnumerator GetEnumerator() => children.GetEnumerator();
    }

    public static class Time {
        public static float time { get; set; }
        public static float deltaTime => 1 / 60f;
    }

    public static class Application {
        public static string streamingAssetsPath { get; set; }
        public static string temporaryCachePath { get; set; }
    }

    public static class Debug {
        /// <summary>Not Unity's: the console.</summary>
        public static readonly List<string> Lines = new List<string>();

        public static void Log(object message) => Lines.Add($"{message}");
        public static void LogWarning(object message,
                                      Object context = null) => Log($"warning: {message}");
        public static void LogError(object message,
                                    Object context = null) => Log($"error: {message}");
        public static void LogException(Exception fault, Object context) => LogError(fault.Message);
    }
}
