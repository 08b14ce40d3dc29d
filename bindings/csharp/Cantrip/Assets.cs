using System;
using System.Collections.Concurrent;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using Cantrip.Interop;

namespace Cantrip {
    /// <summary>
    /// Mounted folders and archives, and a cache of what is read from them. A name is a path on
    /// disk, a path within the mounts, or a bare word such as "fireball". For one thread at a time.
    /// </summary>
    public sealed unsafe class Assets : IDisposable {
        static readonly CtReporterWarn OnWarning = Collect;

        readonly Resource resource;
        readonly ConcurrentQueue<CantripException> warnings =
            new ConcurrentQueue<CantripException>();
        byte[] nameBuffer;

        public Assets() {
            var user = (IntPtr)Callback.UserFor(this);
            var def = new CtAssetsDef();
            def.Reporter.Warn = Marshal.GetFunctionPointerForDelegate(OnWarning);
            def.Reporter.User = (void*)user;
            var error = new CtError();
            CtAssets* assets = Api.ct_assets_create(&def, &error);
            if (assets == null) {
                Callback.Free((void*)user);
                throw new CantripException(&error);
            }
            resource = new Resource(nameof(Assets), assets, Releaser(user));
        }

        /// <summary>Gives null, and fills in the error, to fail.</summary>
        delegate T Reader<T>(CtAssets* assets, byte* name, CtError* error);

        /// <summary>
        /// A file that another refers to is missing or broken, and the rest will play. It is raised
        /// as the call that found it returns.
        /// </summary>
        public event Action<CantripException> Warning;

        /// <summary>For calls through <see cref="Api"/>.</summary>
        public SafeHandle Handle => resource;

        public void Dispose() => resource.Dispose();

        /// <summary>Adds a folder laid out like a game's, or a .pck. A later mount wins.</summary>
        public void Mount(string path) {
            Read(path, (assets, name, error) =>
                           Api.ct_assets_mount(assets, name, error) == Result.Ok ? this : null);
        }

        /// <summary>By name, or by its id in configs/skills.json, as "1234" or "1234:2".</summary>
        public Skill LoadSkill(string name) {
            return Read(name, (assets, text, error) => {
                CtSkill* skill = Api.ct_assets_skill(assets, text, error);
                return skill == null ? null : new Skill(skill);
            });
        }

        public Effect LoadEffect(string name) {
            return Read(name, (assets, text, error) => {
                CtEffect* effect = Api.ct_assets_effect(assets, text, error);
                return effect == null ? null : new Effect(effect);
            });
        }

        /// <summary>From .glb, .gltf, .bon, .smd, .ecm or .rig.json, but not FBX.</summary>
        public Rig LoadRig(string name) {
            return Read(name, (assets, text, error) => {
                CtRig* rig = Api.ct_assets_rig(assets, text, error);
                return rig == null ? null : new Rig(rig);
            });
        }

        /// <summary>The bytes at a path within the mounts, such as a sound command's.</summary>
        public byte[] ReadFile(string path) => Read(path, CopyFile);

        /// <summary>The texture at a path within the mounts, such as a material's.</summary>
        public Picture LoadPicture(string path) => Picture.Decode(ReadFile(path), path);

        /// <summary>The paths of the textures that a skill, effect or model can show.</summary>
        public ISet<string> TexturesOf(string name) => PathsOf(name, CtAssetKind.Texture);

        /// <summary>The paths of the sounds that a skill, effect or model can play.</summary>
        public ISet<string> SoundsOf(string name) => PathsOf(name, CtAssetKind.Sound);

        /// <summary>
        /// Empties the cache, as between levels. What has been loaded stays usable.
        /// </summary>
        public void Unload() {
            Read("", (assets, name, error) => {
                Api.ct_assets_unload(assets);
                return this;
            });
        }

        static Action<IntPtr> Releaser(IntPtr user) {
            return assets => {
                Api.ct_assets_destroy((CtAssets*)assets);
                Callback.Free((void*)user);
            };
        }

        [MonoPInvokeCallback(typeof(CtReporterWarn))]
        static void Collect(void* user, CtError* problem) {
            (Callback.OwnerOf(user) as Assets)?.warnings.Enqueue(new CantripException(problem));
        }

        static byte[] CopyFile(CtAssets* assets, byte* path, CtError* error) {
            var file = new CtFile();
            if (Api.ct_assets_open_reference(assets, null, path, &file, error) != Result.Ok) {
                return null;
            }
            try {
                var bytes = new byte[(int)file.Size];
                Marshal.Copy((IntPtr)file.Bytes, bytes, 0, bytes.Length);
                return bytes;
            } finally {
                Api.ct_assets_close_file(assets, &file);
            }
        }

        static ISet<string> Gather(CtAsset* top, CtAssetKind kind) {
            var paths = new SortedSet<string>(StringComparer.Ordinal);
            var seen = new HashSet<int> { top->Index };
            var waiting = new Stack<IntPtr>(new[] { (IntPtr)top });
            while (waiting.Count > 0) {
                var asset = (CtAsset*)waiting.Pop();
                for (int i = 0; i < asset->ReferenceCount; i++) {
                    CtReference link = asset->References[i];
                    if (link.Kind == kind) paths.Add(Utf8.Decode(link.Path));
                    if (link.Asset == null || !seen.Add(link.Asset->Index)) continue;
                    waiting.Push((IntPtr)link.Asset);
                }
            }
            return paths;
        }

        ISet<string> PathsOf(string name, CtAssetKind kind) {
            return Read(name, (assets, text, error) => {
                CtAsset* top = Api.ct_assets_inspect(assets, text, error);
                return top == null ? null : Gather(top, kind);
            });
        }

        T Read<T>(string name, Reader<T> read) {
            if (name == null) throw new ArgumentNullException(nameof(name));
            var error = new CtError();
            T result;
            var assets = (CtAssets*)resource.Enter();
            try {
                fixed(byte* text = Utf8.Encode(name, ref nameBuffer)) {
                    result = read(assets, text, &error);
                }
            } finally {
                resource.Leave();
            }
            while (warnings.TryDequeue(out CantripException warning)) Warning?.Invoke(warning);
            if (result == null) throw new CantripException(&error);
            return result;
        }
    }
}
