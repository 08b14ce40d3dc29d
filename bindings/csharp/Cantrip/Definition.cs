using System;
using System.Runtime.InteropServices;
using Cantrip.Interop;

namespace Cantrip {
    /// <summary>
    /// Immutable, and safe to share between worlds and threads. It outlives the assets that loaded
    /// it, and a world that plays it holds a reference of its own.
    /// </summary>
    public abstract unsafe class Definition : IDisposable {
        readonly Resource resource;

        internal Definition(void* retained, Action<IntPtr> release) {
            resource = new Resource(GetType().Name, retained, release);
        }

        /// <summary>For calls through <see cref="Api"/>.</summary>
        public SafeHandle Handle => resource;

        public void Dispose() => resource.Dispose();

        /// <summary>
        /// Keeps a definition, which may be null, from being freed during a call.
        /// </summary>
        internal struct Loan : IDisposable {
            readonly Resource resource;

            public Loan(Definition definition) {
                resource = definition?.resource;
                bool added = false;
                resource?.DangerousAddRef(ref added);
            }

            public void* Pointer => resource == null ? null : (void*)resource.DangerousGetHandle();

            public void Dispose() => resource?.DangerousRelease();
        }
    }

    /// <summary>What a cast looks like: effects, motion, anchors and clusters.</summary>
    public sealed unsafe class Skill : Definition {
        internal Skill(CtSkill* skill) : base(skill, own => Api.ct_skill_release((CtSkill*)own)) {
            Api.ct_skill_retain(skill);
        }
    }

    /// <summary>A container of visual and sound parts.</summary>
    public sealed unsafe class Effect : Definition {
        internal Effect(CtEffect* effect)
            : base(effect, own => Api.ct_effect_release((CtEffect*)own)) {
            Api.ct_effect_retain(effect);
        }
    }
}
