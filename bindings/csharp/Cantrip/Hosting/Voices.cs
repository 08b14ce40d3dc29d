using System;
using System.Collections.Generic;

namespace Cantrip.Hosting {
    /// <summary>One of an audio engine's sources, which plays one sound at a time.</summary>
    public interface IChannel {
        bool IsPlaying { get; }

        /// <summary>
        /// Plays from `offsetMs` into the file. False while that is still loading, to be asked
        /// again; true, and silence, if it never will.
        /// </summary>
        bool TryStart(string path, bool loop, double offsetMs);
        /// <summary>
        /// `gain` has distance in it already, so the position is only for panning.
        /// </summary>
        void Set(Vec3 position, bool flat, float gain, float pitch);
        void Stop();
    }

    /// <summary>
    /// Plays a world's sound commands on a pool of channels. Audio events are left alone.
    /// </summary>
    public sealed class Voices {
        readonly Func<IChannel> makeChannel;
        readonly int mostChannels;
        readonly List<Voice> voices = new List<Voice>();
        readonly Stack<Voice> idle = new Stack<Voice>();

        /// <summary>
        /// Past `mostChannels`, the oldest sound that is only playing out gives way.
        /// </summary>
        public Voices(Func<IChannel> makeChannel, int mostChannels = 64) {
            this.makeChannel = makeChannel;
            this.mostChannels = mostChannels;
        }

        /// <summary>Call it after every step.</summary>
        public void Update(World world) {
            double nowMs = world.TimeMs;
            foreach (SoundCommand command in world.Sounds) Obey(command, nowMs);
            Vec3 listener = world.Listener.Position;
            for (int i = voices.Count - 1; i >= 0; i--) {
                Voice voice = voices[i];
                SoundCommand sound = voice.Sound;
                voice.Channel.Set(sound.Position, sound.Flat, sound.GainAt(listener), sound.Pitch);
                if (!voice.Started) {
                    double offsetMs = (nowMs - voice.BeganMs) * sound.Pitch;
                    voice.Started = voice.Channel.TryStart(sound.Path, sound.Loop, offsetMs);
                } else if (voice.IsReleased && !voice.Channel.IsPlaying) {
                    End(i);
                }
            }
        }

        public void StopAll() {
            while (voices.Count > 0) End(voices.Count - 1);
        }

        void Obey(SoundCommand command, double nowMs) {
            if (command.Action == VoiceAction.Start) {
                if (command.Path.Length > 0) Begin(command, nowMs);
                return;
            }
            for (int i = 0; i < voices.Count; i++) {
                if (voices[i].Sound.Voice != command.Voice) continue;
                voices[i].Sound = command;
                if (command.Action == VoiceAction.Stop) End(i);
                return;
            }
        }

        void Begin(SoundCommand command, double nowMs) {
            for (int i = 0; i < voices.Count && voices.Count >= mostChannels; i++) {
                if (voices[i].IsReleased) End(i);
            }
            if (voices.Count >= mostChannels) return;
            Voice voice = idle.Count > 0 ? idle.Pop() : new Voice { Channel = makeChannel() };
            voice.Sound = command;
            voice.BeganMs = nowMs - command.ElapsedMs;
            voice.Started = false;
            voices.Add(voice);
        }

        void End(int index) {
            voices[index].Channel.Stop();
            idle.Push(voices[index]);
            voices.RemoveAt(index);
        }

        sealed class Voice {
            public IChannel Channel;
            public SoundCommand Sound;
            public double BeganMs;
            public bool Started;

            public bool IsReleased => Sound.Action == VoiceAction.Release;
        }
    }
}
