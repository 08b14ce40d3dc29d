using System;
using Cantrip.Interop;

namespace Cantrip {
    /// <summary>
    /// A failure or a warning from the library. Its message reads "file:line: cause".
    /// </summary>
    public sealed class CantripException : Exception {
        internal unsafe CantripException(CtError* error) : base(Utf8.Decode(error->Message)) {
            Code = error->Code;
            File = Utf8.Decode(error->File);
            Line = error->Line;
        }

        public Result Code { get; }
        /// <summary>Empty where no file is involved.</summary>
        public string File { get; }
        /// <summary>From 1; 0 where there is none.</summary>
        public int Line { get; }
    }

    /// <summary>An actor, attack or instance was used after it ended, or was never made.</summary>
    public sealed class StaleHandleException : InvalidOperationException {
        internal StaleHandleException(string kind) : base($"the {kind} does not exist") {}
    }
}
