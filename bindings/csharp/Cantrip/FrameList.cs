using System;
using System.Collections;
using System.Collections.Generic;

namespace Cantrip {
    /// <summary>Counts the times that the world has reused an array.</summary>
    sealed class Epoch {
        readonly string complaint;

        public Epoch(string complaint) {
            this.complaint = complaint;
        }

        public long Now { get; private set; }

        public void Advance() => Now++;

        public void Check(long then) {
            if (then != Now) throw new InvalidOperationException(complaint);
        }
    }

    unsafe delegate T ItemReader<T>(World world, void* items, int index);

    /// <summary>
    /// A view of one of the world's arrays. Items are copies, which may be kept; reading one after
    /// the world has reused the array throws. `foreach` leaves no garbage.
    /// </summary>
    public unsafe struct FrameList<T> : IReadOnlyList<T> {
        readonly World world;
        readonly Epoch epoch;
        readonly long made;
        readonly IntPtr items;
        readonly ItemReader<T> read;

        internal FrameList(World world, Epoch epoch, long made, void* items, int count,
                           ItemReader<T> read) {
            this.world = world;
            this.epoch = epoch;
            this.items = (IntPtr)items;
            this.read = read;
            this.made = made;
            Count = count;
        }

        public int Count { get; }

        public T this[int index] {
            get {
                if ((uint)index >= (uint)Count)
                    throw new ArgumentOutOfRangeException(nameof(index));
                using (world.Enter()) {
                    epoch.Check(made);
                    return read(world, (void*)items, index);
                }
            }
        }

        public Enumerator GetEnumerator() => new Enumerator(this);
        IEnumerator<T> IEnumerable<T>.GetEnumerator() => GetEnumerator();
        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

        /// <summary>For items that are the same in C and C#.</summary>
        internal void CopyTo(void* destination, int room, int itemSize) {
            if (room < Count)
                throw new ArgumentException($"the array has no room for {Count} items");
            if (Count == 0) return;
            using (world.Enter()) {
                epoch.Check(made);
                long size = (long)Count * itemSize;
                Buffer.MemoryCopy((void*)items, destination, size, size);
            }
        }

        public struct Enumerator : IEnumerator<T> {
            FrameList<T> list;
            int index;

            internal Enumerator(FrameList<T> list) {
                this.list = list;
                index = -1;
            }

            public T Current => list[index];
            object IEnumerator.Current => Current;

            public bool MoveNext() => ++index < list.Count;
            public void Reset() => index = -1;
            public void Dispose() {}
        }
    }
}
