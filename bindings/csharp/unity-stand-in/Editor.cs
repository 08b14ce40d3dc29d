using System;

namespace UnityEngine {
    public sealed class AddComponentMenu : Attribute {
        public AddComponentMenu(string menuName) {}
    }

    public sealed class DisallowMultipleComponent : Attribute {}

    public sealed class DefaultExecutionOrder : Attribute {
        public DefaultExecutionOrder(int order) {}
    }

    public sealed class TooltipAttribute : Attribute {
        public TooltipAttribute(string tooltip) {}
    }

    public sealed class RangeAttribute : Attribute {
        public RangeAttribute(float min, float max) {}
    }
}

namespace UnityEditor {
    public sealed class MenuItem : Attribute {
        public MenuItem(string itemName) {}
    }

    public static class AssetDatabase {
        public static void Refresh() {}
    }

    public static class FileUtil {
        public static string GetPhysicalPath(string logicalPath) => logicalPath;
        public static void CopyFileOrDirectory(string source, string dest) {}
    }
}
