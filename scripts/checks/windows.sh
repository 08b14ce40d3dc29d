#!/usr/bin/env bash
# Builds for Windows with MinGW-w64, and runs the tests under Wine. Arguments go to CTest.
set -euo pipefail
cd "$(dirname "$0")/../.."
build=$PWD/build-windows

# shellcheck source=scripts/wine.sh
. scripts/wine.sh
scripts/windows-build.sh

# The sources that `make lint` cannot read. Windows' own constants are integers cast to pointers, or
# end in a small l.
git ls-files -z '*_windows.c' |
    xargs -0 -P "$(nproc)" -n 1 clang-tidy -p "$build" --quiet --checks=-performance-no-int-to-ptr,-cert-dcl16-c \
        --extra-arg=-fno-caret-diagnostics --extra-arg=-Wno-unknown-warning-option

wait_for_wine
ctest --test-dir "$build" --output-on-failure --timeout 300 -j "$(nproc)" -E '^cli/' "$@"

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

# Drawing, sound and the viewer. Wine takes its display when it starts, so it starts again.
cd ..
cmake --build build --target cantrip-cli >/dev/null
wineserver --kill || true
wineserver --wait
# shellcheck disable=SC2016
ALSOFT_DRIVERS=null xvfb-run --auto-servernum --server-args='-screen 0 1000x600x24 -noreset' sh -c \
    'wineserver --persistent; wineboot >/dev/null 2>&1
    "${PYTHON:-/usr/bin/python3}" -B -m pytest -q -p no:cacheprovider -o pythonpath=tests/cli tests/windows'
