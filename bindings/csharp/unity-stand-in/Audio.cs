using System;

namespace UnityEngine {
    public enum AudioType { UNKNOWN = 0, MPEG = 13, OGGVORBIS = 14, WAV = 20 }
    public enum AudioRolloffMode { Custom = 2 }
    public enum AudioSourceCurveType { CustomRolloff }

    public sealed class AnimationCurve {
        public static AnimationCurve Constant(float timeStart, float timeEnd, float value) => null;
    }

    public sealed class AudioClip : Object { public float length => 1; }

    public sealed class AudioSource : Behaviour {
        public AudioClip clip { get; set; }
        public bool playOnAwake { get; set; }
        public bool loop { get; set; }
        public bool isPlaying { get; private set; }
        public float time { get; set; }
        public float volume { get; set; }
        public float pitch { get; set; }
        public float spatialBlend { get; set; }
        public float dopplerLevel { get; set; }
        public AudioRolloffMode rolloffMode { get; set; }

        public void SetCustomCurve(AudioSourceCurveType type, AnimationCurve curve) {}
        public void Play() => isPlaying = true;
        public void Stop() => isPlaying = false;
    }
}

namespace UnityEngine.Networking {
    /// <summary>Takes a frame, and then looks only at whether its file is there.</summary>
    public sealed class UnityWebRequest : IDisposable {
        internal string File;
        internal AudioType Type;
        float sentAt = float.MaxValue;

        public enum Result { Success = 1, ConnectionError = 2 }

        public bool isDone => Time.time > sentAt;
        public Result result =>
            System.IO.File.Exists(File) ? Result.Success : Result.ConnectionError;

        public void SendWebRequest() => sentAt = Time.time;
        public void Dispose() {}
    }

    public static class UnityWebRequestMultimedia {
        public static UnityWebRequest GetAudioClip(Uri uri, AudioType audioType) {
            return new UnityWebRequest { File = uri.LocalPath, Type = audioType };
        }
    }

    public static class DownloadHandlerAudioClip {
        public static AudioClip
        GetContent(UnityWebRequest www) => new AudioClip { name = $"{www.Type}" };
    }
}
