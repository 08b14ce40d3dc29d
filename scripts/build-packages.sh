#!/usr/bin/env bash
# Builds the .deb, the tarball and the Windows zip into build/packages, and lists them.
set -euo pipefail
cd "$(dirname "$0")/.."

{
    [ -f build/build.ninja ] || cmake --preset default
    cmake --build build --target cantrip-product
    scripts/windows-build.sh cantrip-product
} >&2

rm -rf build/packages
cpack --config build-windows/CPackConfig.cmake -B "$PWD/build/packages" >/dev/null &
zip=$!
cpack --config build/CPackConfig.cmake >/dev/null
wait "$zip"
rm -rf build/packages/_CPack_Packages
printf '%s\n' "$PWD"/build/packages/*
