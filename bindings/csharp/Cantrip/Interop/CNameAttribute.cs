using System;

namespace Cantrip.Interop {
    /// <summary>
    /// What the headers call a struct, or a field whose name is not simply respelt.
    /// </summary>
    [AttributeUsage(AttributeTargets.Struct | AttributeTargets.Field)]
    public sealed class CNameAttribute : Attribute {
        public CNameAttribute(string name) {
            Name = name;
        }

        public string Name { get; }
    }
}
