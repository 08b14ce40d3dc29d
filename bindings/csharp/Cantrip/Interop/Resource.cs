using System;
using System.Runtime.InteropServices;
using System.Threading;

namespace Cantrip.Interop {
    /// <summary>
    /// Owns one native object. None needs another to be alive when it is released, so they may be
    /// disposed or finalized in any order.
    /// </summary>
    sealed unsafe class Resource : SafeHandle {
        const int Free = 0, Busy = 1, Gone = 2;

        readonly string name;
        readonly Action<IntPtr> release;
        int state;

        public Resource(string name, void* pointer, Action<IntPtr> release)
            : base(IntPtr.Zero, true) {
            this.name = name;
            this.release = release;
            SetHandle((IntPtr)pointer);
        }

        public override bool IsInvalid => handle == IntPtr.Zero;

        public bool IsDisposed => Volatile.Read(ref state) == Gone;

        /// <summary>Takes the object for one caller alone, until Leave.</summary>
        public void* Enter() {
            int was = Interlocked.CompareExchange(ref state, Busy, Free);
            if (was != Free) throw Refusal(was);
            return (void*)handle;
        }

        public void Leave() => Volatile.Write(ref state, Free);

        protected override void Dispose(bool disposing) {
            if (Interlocked.CompareExchange(ref state, Gone, Free) != Busy) {
                base.Dispose(disposing);
            } else if (disposing) {
                throw Refusal(Busy);
            }
        }

        protected override bool ReleaseHandle() {
            release(handle);
            return true;
        }

        Exception Refusal(int was) {
            if (was == Gone) return new ObjectDisposedException(name);
            return new InvalidOperationException(
                $"{name} is in use, by another thread or by the call that led to this callback");
        }
    }
}
