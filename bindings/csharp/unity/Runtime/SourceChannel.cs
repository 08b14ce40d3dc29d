using Cantrip.Hosting;
using UnityEngine;

namespace Cantrip.Unity {
    /// <summary>An AudioSource that pans, and leaves the fall with distance to Cantrip.</summary>
    sealed class SourceChannel : IChannel {
        readonly AudioSource source;
        readonly Clips clips;

        public SourceChannel(Transform parent, Clips clips) {
            this.clips = clips;
            source = new GameObject("Voice").AddComponent<AudioSource>();
            source.transform.SetParent(parent, false);
            source.playOnAwake = false;
            source.dopplerLevel = 0;
            source.rolloffMode = AudioRolloffMode.Custom;
            source.SetCustomCurve(AudioSourceCurveType.CustomRolloff,
                                  AnimationCurve.Constant(0, 1, 1));
        }

        public bool IsPlaying => source.isPlaying;

        public bool TryStart(string path, bool loop, double offsetMs) {
            if (!clips.TryGet(path, out AudioClip clip)) return false;
            float offset = (float)(offsetMs / 1000);
            if (clip == null || clip.length <= (loop ? 0 : offset)) return true;
            source.clip = clip;
            source.loop = loop;
            source.time = offset % clip.length;
            source.Play();
            return true;
        }

        public void Set(Vec3 position, bool flat, float gain, float pitch) {
            source.transform.position = position.ToUnity();
            source.spatialBlend = flat ? 0 : 1;
            source.volume = gain;
            source.pitch = pitch;
        }

        public void Stop() => source.Stop();
    }
}
