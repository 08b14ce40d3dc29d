using System.IO;
using UnityEditor;
using UnityEngine;

namespace Cantrip.Unity.Editor {
    static class StarterLibrary {
        const string Source = "Packages/dev.cantrip.effects/Starter~";

        [MenuItem("Tools/Cantrip/Copy the Starter Library to StreamingAssets")]
        static void Copy() {
            string to = Path.Combine(Application.streamingAssetsPath, CantripWorld.StarterFolder);
            if (Directory.Exists(to)) {
                Debug.LogError($"{to} is there already; delete it to start afresh");
                return;
            }
            Directory.CreateDirectory(Application.streamingAssetsPath);
            FileUtil.CopyFileOrDirectory(FileUtil.GetPhysicalPath(Source), to);
            AssetDatabase.Refresh();
        }
    }
}
