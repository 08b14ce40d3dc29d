namespace Cantrip.Interop {
    /// <summary>
    /// The C API as it is, with none of the checks of the layer above it. The headers in
    /// include/cantrip are its reference.
    /// </summary>
    public static partial class Api { public const string Library = "cantrip_native"; }
}
