using System;
using System.Runtime.InteropServices;

namespace Cantrip.Interop {
    /// <summary>
    /// IL2CPP calls back only into static methods that carry an attribute of this name.
    /// </summary>
    [AttributeUsage(AttributeTargets.Method)]
    sealed class MonoPInvokeCallbackAttribute : Attribute {
        public MonoPInvokeCallbackAttribute(Type type) {}
    }

    /// <summary>
    /// The `user` pointer of a callback. It is weak, so that an owner that nobody disposes is still
    /// collected; callbacks come only during the owner's own calls. It may not track resurrection,
    /// for which IL2CPP throws.
    /// </summary>
    static unsafe class Callback {
        public static void* UserFor(object owner) {
            var handle = GCHandle.Alloc(owner, GCHandleType.Weak);
            return (void*)GCHandle.ToIntPtr(handle);
        }

        public static object OwnerOf(void* user) => GCHandle.FromIntPtr((IntPtr)user).Target;

        public static void Free(void* user) => GCHandle.FromIntPtr((IntPtr)user).Free();
    }
}
