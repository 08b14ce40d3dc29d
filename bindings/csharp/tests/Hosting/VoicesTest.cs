using System.Collections.Generic;
using System.Linq;
using Cantrip.Hosting;
using NUnit.Framework;

namespace Cantrip.Tests {
    public class VoicesTest : Fixture {
        const string Loop = "{'type': 'sound', 'path': 'starter/zap.ogg', 'volume': 80, " +
                            "'distance': [2, 1000], 'loop': true, 'pitch': 12}";
        const string Shouter =
            "{'kind': 'rig', 'joints': [{'name': 'head'}], 'actions': [{'name': 'shout', " +
            "'cues': [{'type': 'sound', 'span_ms': 40, 'sound': {'path': 'starter/zap.ogg'}}]}]}";

        List<Channel> channels;
        Voices voices;
        bool loading;

        [SetUp]
        public void Listen() {
            channels = new List<Channel>();
            loading = false;
            voices = new Voices(AddChannel, 2);
        }

        [Test]
        public void A_loop_halves_as_the_distance_doubles_and_stops_with_its_effect() {
            Instance instance = world.Start(EffectOf(Loop), new Vec3(0, 0, 4));
            Frames(1);
            Channel channel = channels.Single();
            Assert.AreEqual("sfx/starter/zap.ogg", channel.Path);
            Assert.IsTrue(channel.IsPlaying && channel.Loops);
            Assert.AreEqual(2, channel.Pitch, 1e-4);
            Assert.AreEqual(0.4, channel.Gain, 0.01);
            world.SetView(new View { Position = new Vec3(0, 0, -4) });
            Frames(1);
            Assert.AreEqual(0.2, channel.Gain, 0.01);
            instance.Move(new Vec3(1, 0, -4), default(Quat));
            Frames(1);
            AssertNear(1, 0, -4, channel.Position);
            instance.Stop();
            Frames(1);
            Assert.IsFalse(channel.IsPlaying);
        }

        [Test]
        public void A_sound_that_loads_late_starts_where_it_would_be_by_then() {
            loading = true;
            world.Start(EffectOf(Loop), new Vec3());
            Frames(5);
            channels[0].Loading = false;
            Frames(2);
            Assert.AreEqual(2 * 5 * 20, channels[0].OffsetMs, 0.01);
        }

        [Test]
        public void A_released_sound_plays_out_and_then_frees_its_channel() {
            Shout();
            Assert.IsTrue(channels.Single().IsPlaying);
            channels[0].Stop();
            Frames(1);
            Shout();
            Assert.IsTrue(channels.Single().IsPlaying);
            voices.StopAll();
            Assert.IsFalse(channels[0].IsPlaying);
        }

        [Test]
        public void With_no_channel_left_a_released_sound_gives_way_and_a_loop_does_not() {
            for (int i = 0; i < 2; i++) {
                world.Start(EffectOf(Loop), new Vec3());
                Frames(1);
                Shout();
            }
            Assert.AreEqual(new[] { true, true },
                            channels.Select(c => c.Loops && c.IsPlaying).ToArray());
        }

        IChannel AddChannel() {
            channels.Add(new Channel { Loading = loading });
            return channels.Last();
        }

        // An action that ends releases its sound.
        void Shout() {
            world.CreateActor(assets.LoadRig(Write("shouter.rig.json", Shouter))).Play("shout");
            Frames(10);
        }

        void Frames(int count) {
            for (int i = 0; i < count; i++) {
                world.Step(20);
                voices.Update(world);
            }
        }

        public sealed class Channel : IChannel {
            public bool Loading, Loops;
            public string Path;
            public double OffsetMs;
            public Vec3 Position;
            public float Gain, Pitch;

            public bool IsPlaying { get; private set; }

            public bool TryStart(string path, bool loop, double offsetMs) {
                Path = path;
                Loops = loop;
                OffsetMs = offsetMs;
                return IsPlaying = !Loading;
            }

            public void Set(Vec3 position, bool flat, float gain, float pitch) {
                Position = position;
                Gain = gain;
                Pitch = pitch;
            }

            public void Stop() => IsPlaying = false;
        }
    }
}
