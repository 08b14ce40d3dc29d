using System;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.InteropServices;
using Cantrip.Interop;

namespace Cantrip {
    public struct RigJoint {
        public string Name;
        /// <summary>An index, or -1 for a root.</summary>
        public int Parent;
        /// <summary>Joint to parent.</summary>
        public Affine Rest;
    }

    /// <summary>A named frame on a joint.</summary>
    public struct RigHook {
        public string Name;
        /// <summary>An index, or -1 for the model itself.</summary>
        public int Joint;
        public Affine Frame;
    }

    /// <summary>A named point that is no joint.</summary>
    public struct RigSocket {
        public string Name;
        /// <summary>The joint that it follows; null fixes it to the actor's origin.</summary>
        public string Joint;
        public Vec3 Position;
        public Quat Rotation;
    }

    /// <summary>A sphere on a joint or, with EndJoint, a capsule, which free shots hit.</summary>
    public struct RigHitbox {
        public string Name, Joint, EndJoint;
        public Vec3 Offset, EndOffset;
        public float Radius;
    }

    /// <summary>A skeleton with its named places.</summary>
    public sealed unsafe class Rig : Definition {
        internal Rig(CtRig* rig) : base(rig, own => Api.ct_rig_release((CtRig*)own)) {
            Api.ct_rig_retain(rig);
            JointCount = Api.ct_rig_get_def(rig)->JointCount;
        }

        public int JointCount { get; }

        /// <summary>
        /// What a Cue event of an actor with this rig says. False for any other event.
        /// </summary>
        public bool TryGetCue(WorldEvent item, out string name, out string text) {
            using (var rig = new Loan(this)) {
                CtCueDef* cue = Api.ct_rig_event_cue((CtRig*)rig.Pointer, item.Shot);
                bool found = item.Kind == EventKind.Cue && cue != null;
                name = found ? Utf8.Decode(cue->Name) : null;
                text = found ? Utf8.Decode(cue->Text) : null;
                return found;
            }
        }

        /// <summary>
        /// A rig for a game's own animation. The default bounds take in all its places.
        /// </summary>
        public static Rig Create(IEnumerable<RigJoint> joints, IEnumerable<RigHook> hooks = null,
                                 IEnumerable<RigSocket> sockets = null, Box bounds = default(Box),
                                 IEnumerable<RigHitbox> hitboxes = null) {
            using (var pins = new Pins()) {
                CtJointDef[] jointDefs = joints.Select(pins.Describe).ToArray();
                CtRigHookDef[] hookDefs = hooks?.Select(pins.Describe).ToArray();
                CtSocketDef[] socketDefs = sockets?.Select(pins.Describe).ToArray();
                CtHitboxDef[] hitboxDefs = hitboxes?.Select(pins.Describe).ToArray();
                return Create(new CtRigDef {
                    Joints = (CtJointDef*)pins.PinArray(jointDefs),
                    JointCount = jointDefs.Length,
                    Hooks = (CtRigHookDef*)pins.PinArray(hookDefs),
                    HookCount = hookDefs?.Length ?? 0,
                    Sockets = (CtSocketDef*)pins.PinArray(socketDefs),
                    SocketCount = socketDefs?.Length ?? 0,
                    Hitboxes = (CtHitboxDef*)pins.PinArray(hitboxDefs),
                    HitboxCount = hitboxDefs?.Length ?? 0,
                    Bounds = bounds,
                });
            }
        }

        static Rig Create(CtRigDef def) {
            var error = new CtError();
            CtRig* made = Api.ct_rig_create(&def, null, &error);
            if (made == null) throw new CantripException(&error);
            var rig = new Rig(made);
            Api.ct_rig_release(made);
            return rig;
        }

        sealed class Pins : IDisposable {
            readonly List<GCHandle> held = new List<GCHandle>();

            public CtJointDef Describe(RigJoint joint) {
                return new CtJointDef { Name = Pin(joint.Name), Parent = joint.Parent,
                                        Rest = joint.Rest };
            }

            public CtRigHookDef Describe(RigHook hook) {
                return new CtRigHookDef { Name = Pin(hook.Name), Joint = hook.Joint,
                                          Frame = hook.Frame };
            }

            public CtSocketDef Describe(RigSocket socket) {
                return new CtSocketDef { Name = Pin(socket.Name), Joint = Pin(socket.Joint),
                                         Position = socket.Position, Rotation = socket.Rotation };
            }

            public CtHitboxDef Describe(RigHitbox hitbox) {
                var shape =
                    new CtColliderDef { Joint = Pin(hitbox.Joint), EndJoint = Pin(hitbox.EndJoint),
                                        Offset = hitbox.Offset, EndOffset = hitbox.EndOffset,
                                        Radius = hitbox.Radius };
                return new CtHitboxDef { Name = Pin(hitbox.Name), Shape = shape };
            }

            public void Dispose() => held.ForEach(pin => pin.Free());

            public void* PinArray(Array items) {
                if (items == null || items.Length == 0) return null;
                var pin = GCHandle.Alloc(items, GCHandleType.Pinned);
                held.Add(pin);
                return (void*)pin.AddrOfPinnedObject();
            }

            byte* Pin(string name) {
                byte[] bytes = null;
                return (byte*)PinArray(Utf8.Encode(name, ref bytes));
            }
        }
    }
}
