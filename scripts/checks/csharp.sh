#!/usr/bin/env bash
# Tests the C# binding under Mono, assembles the Unity package, and plays a scene through the
# package's Windows plug-in under Wine.
set -euo pipefail
cd "$(dirname "$0")/../.."

# shellcheck source=scripts/wine.sh
. scripts/wine.sh
make -s -C bindings/csharp test unity
"${PYTHON:-/usr/bin/python3}" -m pytest -q bindings/csharp/tests/package_test.py

# The program finds its DLL beside it, and nothing else of the build's is on the path.
scripts/windows-build.sh cantrip-csharp-hash
folder=build-windows/csharp/packaged
mkdir -p "$folder"
cp build/unity/*/Plugins/Windows/x86_64/cantrip_native.dll \
    build-windows/csharp/cantrip-csharp-hash.exe "$folder"
wait_for_wine
windows=$(WINEPATH='' wine "$folder/cantrip-csharp-hash.exe" assets)
linux=$(build/csharp/cantrip-csharp-hash assets)
echo "The skirmish gives $linux on Linux and $windows on Windows."
[ "$windows" = "$linux" ]
