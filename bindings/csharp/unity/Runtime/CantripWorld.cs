using System;
using System.Collections.Generic;
using System.IO;
using Cantrip.Hosting;
using UnityEngine;
using UnityEngine.Rendering;

namespace Cantrip.Unity {
    /// <summary>Steps a world after animation each frame, draws it and plays its sounds.</summary>
    [AddComponentMenu("Cantrip/World"), DisallowMultipleComponent, DefaultExecutionOrder(10000)]
    public sealed class CantripWorld : MonoBehaviour {
        public const string StarterFolder = "Cantrip";
        const string StarterHint = "; the menu Tools > Cantrip copies the starter library there";

        [Tooltip("Folders and .pck archives, within StreamingAssets or absolute. Later ones win.")]
        public string[] mounts = { StarterFolder };
        [Tooltip("Sprites face it, and sounds are heard from it. By default the main camera.")]
        public Camera view;
        public int seed;
        [Tooltip("How many threads step the effects."), Range(1, 16)]
        public int threads = 1;
        [Tooltip("In URP: its Depth Texture is on, so soft edges can be drawn.")]
        public bool hasDepthTexture;
        [Tooltip("In URP: its Opaque Texture is on, so distortion can be drawn.")]
        public bool hasOpaqueTexture;
        [Tooltip("The layers whose colliders stop free shots. Leave the characters' layers out.")]
        public LayerMask walls;

        readonly List<CantripActor> actors = new List<CantripActor>();
        readonly Dictionary<string, Skill> skills = new Dictionary<string, Skill>();
        Session session;
        GroundHeight ground;

        /// <summary>For each event of the step, in order.</summary>
        public event Action<WorldEvent> Happened;
        /// <summary>
        /// Each frame, for the lights and the handovers, which only the game can show.
        /// </summary>
        public event Action<DrawList> Drawn;

        /// <summary>Set it before the world is first used. By default the ground is at 0.</summary>
        public GroundHeight Ground {
            get { return ground; }
            set {
                if (session != null) {
                    throw new InvalidOperationException(
                        $"set Ground before the Cantrip world on {name} is first used");
                }
                ground = value;
            }
        }
        public World World => Open().World;
        public Assets Assets => Open().Assets;

        /// <summary>Loads a skill with its textures and sounds, once.</summary>
        public Skill Load(string skillName) {
            if (skills.TryGetValue(skillName, out Skill skill)) return skill;
            skill = Assets.LoadSkill(skillName);
            foreach (string path in Assets.TexturesOf(skillName)) session.Materials.Load(path);
            foreach (string path in Assets.SoundsOf(skillName)) session.Clips.TryGet(path, out _);
            return skills[skillName] = skill;
        }

        public Attack Cast(string skillName, CantripActor caster, CantripActor target) {
            return World.Cast(Load(skillName), caster.Actor, target.Actor);
        }

        /// <summary>Call it when the game subtracts `origin` from all its positions.</summary>
        public void ShiftOrigin(Vector3 origin) => World.ShiftOrigin(origin.ToCantrip());

        internal void Add(CantripActor actor) => actors.Add(actor);
        internal void Remove(CantripActor actor) => actors.Remove(actor);

        Session Open() {
            if (session != null) return session;
            if (!enabled || !gameObject.activeInHierarchy) {
                throw new InvalidOperationException($"the Cantrip world on {name} is not enabled");
            }
            var options = new WorldOptions { Seed = (ulong)seed, Threads = threads, Ground = Ground,
                                             Walls = SweepWalls };
            bool isBuiltIn = GraphicsSettings.currentRenderPipeline == null;
            session = new Session(options, transform, isBuiltIn || hasDepthTexture,
                                  isBuiltIn || hasOpaqueTexture);
            session.Assets.Warning += warning => Debug.LogWarning(warning.Message, this);
            foreach (string mount in mounts) {
                try {
                    session.Assets.Mount(Path.Combine(Application.streamingAssetsPath, mount));
                } catch (CantripException error) {
                    Debug.LogError(error.Message + (mount == StarterFolder ? StarterHint : ""),
                                   this);
                }
            }
            return session;
        }

        bool SweepWalls(Vec3 from, Vec3 to, float radius, out float fraction, out Vec3 normal) {
            fraction = 0;
            normal = default(Vec3);
            float length = Vec3.Distance(from, to);
            if (walls == 0 || length == 0) return false;
            Vector3 start = from.ToUnity(), way = to.ToUnity() - start;
            const QueryTriggerInteraction Solid = QueryTriggerInteraction.Ignore;
            RaycastHit hit;
            bool found = radius > 0
                             ? Physics.SphereCast(start, radius, way, out hit, length, walls, Solid)
                             : Physics.Raycast(start, way, out hit, length, walls, Solid);
            if (!found) return false;
            fraction = Math.Min(hit.distance / length, 1);
            normal = hit.normal.ToCantrip();
            return true;
        }

        void LateUpdate() {
            Session now = Open();
            for (int i = actors.Count - 1; i >= 0; i--) actors[i].HandOver();
            Camera lens = view != null ? view : Camera.main;
            if (lens != null) now.World.SetView(ViewOf(lens));
            now.World.Step(1000.0 * Time.deltaTime);
            now.Clips.Update();
            now.Voices.Update(now.World);
            DrawList list = now.Mesh.Show(now.World);
            if (lens != null && now.Materials.NeedsDepth)
                lens.depthTextureMode |= DepthTextureMode.Depth;
            Raise(Drawn, list);
            if (Happened == null || session != now) return;
            foreach (WorldEvent item in now.World.Events) {
                Raise(Happened, item);
                if (session != now) return;
            }
        }

        // One handler's fault must not cost the game the rest of the step's damage.
        void Raise<T>(Action<T> handlers, T item) {
            try {
                handlers?.Invoke(item);
            } catch (Exception fault) {
                Debug.LogException(fault, this);
            }
        }

        // Not OnDestroy, which the editor does not call before it reloads scripts.
        void OnDisable() {
            foreach (Skill skill in skills.Values) skill.Dispose();
            skills.Clear();
            session?.Dispose();
            session = null;
        }

        static View ViewOf(Camera lens) {
            Transform place = lens.transform;
            return new View {
                Position = place.position.ToCantrip(),
                Forward = place.forward.ToCantrip(),
                Up = place.up.ToCantrip(),
                FovY = lens.orthographic ? 0 : lens.fieldOfView * Mathf.Deg2Rad,
                Aspect = lens.aspect,
                NearPlane = lens.nearClipPlane,
                FarPlane = lens.farClipPlane,
                HeightPx = lens.pixelHeight,
            };
        }

        /// <summary>All that lives from the world's first use until it is disabled.</summary>
        sealed class Session : IDisposable {
            public readonly World World;
            public readonly Assets Assets = new Assets();
            public readonly EffectMaterials Materials;
            public readonly EffectMesh Mesh;
            public readonly Clips Clips;
            public readonly Voices Voices;
            readonly GameObject output;

            public Session(WorldOptions options, Transform owner, bool softEdges, bool distortion) {
                World = new World(options);
                // A root of its own, since the mesh is in world space.
                output = new GameObject("Cantrip effects") { layer = owner.gameObject.layer };
                DontDestroyOnLoad(output);
                Materials = new EffectMaterials(Assets, softEdges, distortion);
                Mesh = new EffectMesh(output, Materials);
                Clips = new Clips(Assets);
                Voices = new Voices(() => new SourceChannel(output.transform, Clips));
            }

            public void Dispose() {
                Destroy(output);
                Clips.Dispose();
                Mesh.Dispose();
                Materials.Dispose();
                World.Dispose();
                Assets.Dispose();
            }
        }
    }
}
