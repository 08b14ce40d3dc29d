using System;
using System.Collections.Generic;
using System.IO;
using UnityEngine;
using UnityEngine.Networking;

namespace Cantrip.Unity {
    /// <summary>
    /// Sounds as clips. Unity decodes only from an address, and a sound may lie in an archive, so
    /// each passes through a temporary file.
    /// </summary>
    sealed class Clips : IDisposable {
        readonly Dictionary<string, Load> loads = new Dictionary<string, Load>();
        readonly List<Load> pending = new List<Load>();
        readonly Assets assets;

        public Clips(Assets assets) {
            this.assets = assets;
        }

        public void Dispose() {
            foreach (Load load in loads.Values) {
                load.Close();
                if (load.Clip != null) UnityEngine.Object.Destroy(load.Clip);
            }
        }

        /// <summary>Takes in what has arrived, so that a sound loaded ahead is ready.</summary>
        public void Update() => pending.RemoveAll(load => load.TryFinish());

        /// <summary>
        /// False while it is loading. One that is missing or broken warns once and is null.
        /// </summary>
        public bool TryGet(string path, out AudioClip clip) {
            if (!loads.TryGetValue(path, out Load load)) loads[path] = load = Begin(path);
            clip = load.Clip;
            return load.Request == null;
        }

        static AudioType TypeOf(byte[] bytes) {
            string magic =
                System.Text.Encoding.ASCII.GetString(bytes, 0, Math.Min(4, bytes.Length));
            if (magic == "RIFF") return AudioType.WAV;
            if (magic == "OggS") return AudioType.OGGVORBIS;
            // Unity has no type for FLAC, and is left to tell it from the bytes.
            return magic == "fLaC" ? AudioType.UNKNOWN : AudioType.MPEG;
        }

        Load Begin(string path) {
            var load = new Load { Name = path };
            try {
                byte[] bytes = assets.ReadFile(path);
                load.Copy =
                    Path.Combine(Application.temporaryCachePath, $"cantrip-{Guid.NewGuid()}");
                File.WriteAllBytes(load.Copy, bytes);
                load.Request =
                    UnityWebRequestMultimedia.GetAudioClip(new Uri(load.Copy), TypeOf(bytes));
                load.Request.SendWebRequest();
                pending.Add(load);
            } catch (Exception error) when (error is CantripException || error is IOException) {
                Debug.LogWarning(error.Message);
            }
            return load;
        }

        sealed class Load {
            public string Name, Copy;
            public UnityWebRequest Request;
            public AudioClip Clip;

            public bool TryFinish() {
                if (!Request.isDone) return false;
                if (Request.result == UnityWebRequest.Result.Success) {
                    Clip = DownloadHandlerAudioClip.GetContent(Request);
                }
                if (Clip == null) Debug.LogWarning($"{Name}: Unity cannot decode this sound");
                Close();
                return true;
            }

            public void Close() {
                Request?.Dispose();
                Request = null;
                try {
                    if (Copy != null) File.Delete(Copy);
                } catch (IOException error) {
                    // Windows refuses while an aborted request still has the file open.
                    Debug.LogWarning(error.Message);
                }
                Copy = null;
            }
        }
    }
}
