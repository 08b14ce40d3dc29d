using System;
using System.Globalization;
using System.Linq;
using System.Runtime.InteropServices;

namespace Cantrip.Twin {
    /// <summary>
    /// Times the skirmish through C# and from C, frame about, and prints rows for
    /// scripts/performance_page.py.
    /// </summary>
    static class Bench {
        const int SettlingFrames = 240, TimedFrames = 120, Passes = 4, ThreadClock = 3;
        const double Target = 1.2;

        static int Main(string[] args) {
            if (args.Length != 1) {
                Console.Error.WriteLine("Usage: Bench.exe STARTER_LIBRARY");
                return 2;
            }
            string[] rows = { Compare("battle of 500", args[0], 500, 104),
                              Compare("skirmish of 20", args[0], 20, 104),
                              Compare("duel", args[0], 2, 52),
                              Compare("500 posed, no casts", args[0], 500, 0),
                              Compare("the same, without a batch", args[0], 500, 0, false) };
            Console.WriteLine("{\"results\": [" + string.Join(",\n", rows) + "]}");
            return 0;
        }

        static string Compare(string name, string starter, int fighters, int castFrames,
                              bool batched = true) {
            double[] managed = Enumerable.Repeat(double.MaxValue, TimedFrames).ToArray();
            double[] native = managed.ToArray();
            for (int pass = 0; pass < Passes; pass++) {
                using (var ours = new Skirmish(starter, fighters, castFrames, 0, batched)) {
                    using (var twin = new NativeSkirmish(starter, fighters, castFrames)) {
                        for (int frame = -SettlingFrames; frame < TimedFrames; frame++) {
                            ulong ourSum = Time(ours.Frame, managed, frame);
                            if (ourSum != Time(twin.Frame, native, frame)) throw Parted(name);
                        }
                        if (ours.World.Hash != twin.Hash) throw Parted(name);
                    }
                }
            }
            double value = managed.Average(), baseline = native.Average(), ratio = value / baseline;
            Console.Error.WriteLine($"{name}: {value:0.0} us a frame, {ratio:0.00} times C's");
            const string Row = "{{'benchmark': 'csharp', 'name': '{0}', 'value': {1}, " +
                               "'unit': 'us/frame', 'baseline': 'C', 'baseline_value': {2}, " +
                               "'ratio': {3}, 'at_most': {4}, 'met': {5}}}";
            return string.Format(CultureInfo.InvariantCulture, Row.Replace('\'', '"'), name, value,
                                 baseline, ratio, Target, ratio <= Target ? "true" : "false");
        }

        static Exception Parted(string name) {
            return new InvalidOperationException($"{name}: C# and C played different frames");
        }

        static ulong Time(Func<ulong> play, double[] shortestUs, int frame) {
            double beganUs = ClockUs();
            ulong sum = play();
            if (frame >= 0) shortestUs[frame] = Math.Min(shortestUs[frame], ClockUs() - beganUs);
            return sum;
        }

        static unsafe double ClockUs() {
            long* time = stackalloc long[2];
            clock_gettime(ThreadClock, time);
            return time[0] * 1e6 + time[1] / 1e3;
        }

        [DllImport("libc")]
        static extern unsafe int clock_gettime(int clock, long* time);
    }
}
