namespace Cantrip.Interop {
    /// <summary>C's bool. A struct that held C#'s would no longer be blittable.</summary>
    public struct CtBool {
        byte value;

        public static implicit operator bool(CtBool from) => from.value != 0;

        public static implicit operator CtBool(bool from) {
            return new CtBool { value = (byte)(from ? 1 : 0) };
        }
    }
}
