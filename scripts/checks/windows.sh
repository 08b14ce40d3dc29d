#!/usr/bin/env bash
# Builds for Windows with MinGW-w64, and runs the tests under Wine. Arguments go to CTest.
set -euo pipefail
cd "$(dirname "$0")/../.."
build=$PWD/build-windows

export WINEPREFIX=$build/wine WINEPATH=$build/prefix/bin WINEDEBUG=-all LC_ALL=C.UTF-8
# No window, no offer to download .NET or a browser, and no debugger waiting on a crashed test.
export WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe,winedbg.exe=d'
unset DISPLAY WAYLAND_DISPLAY

# The server stays up between tests; otherwise each would wait for Wine to start.
mkdir -p "$WINEPREFIX"
wineserver --persistent >/dev/null 2>&1 || true
trap 'wineserver --kill || true' EXIT
wineboot >/dev/null 2>&1 &
boot=$!

scripts/windows-libraries.sh
cmake -S . -B "$build" -G Ninja --no-warn-unused-cli --toolchain cmake/toolchains/windows.cmake \
    -DCMAKE_BUILD_TYPE=Release -DCMAKE_C_FLAGS_RELEASE=-O2 -DCMAKE_CXX_FLAGS_RELEASE=-O1 \
    -DCANTRIP_WERROR=ON -DCANTRIP_BACKENDS=OFF -DCMAKE_EXPORT_COMPILE_COMMANDS=ON >/dev/null
cmake --build "$build"

# The sources that `make lint` cannot read. Windows' own constants are integers cast to pointers.
git ls-files -z '*_windows.c' |
    xargs -0 -P "$(nproc)" -n 1 clang-tidy -p "$build" --quiet --checks=-performance-no-int-to-ptr \
        --extra-arg=-fno-caret-diagnostics --extra-arg=-Wno-unknown-warning-option

wait "$boot" || { echo "Wine did not start; run wineboot to see why." >&2; exit 1; }
ctest --test-dir "$build" --output-on-failure --timeout 120 -j "$(nproc)" -E '^cli/' "$@"

# The command: reading a skill, writing under a name outside ASCII, and running addons.
cd "$build"
rm -rf 火
wine cantrip.exe check assets/gfx/sgc/fireball.skill.json
wine cantrip.exe convert assets/gfx/sgc 火/sgc
wine cantrip.exe check 火 --no-refs
[ -d 火/sgc ]
wine cantrip.exe hooks fireball --addons addons --reports 火 2>/dev/null >火/listing.txt
grep 'combat_log: 6 calls' 火/listing.txt
grep -Fx '{"conflicts": []}' 火/conflicts.json
