#!/usr/bin/env bash
# Builds the named targets, or all, for Windows with MinGW-w64, in build-windows.
set -euo pipefail
cd "$(dirname "$0")/.."

scripts/windows-libraries.sh
cmake -S . -B build-windows -G Ninja --no-warn-unused-cli \
    --toolchain cmake/toolchains/windows.cmake \
    -DCMAKE_BUILD_TYPE=Release -DCMAKE_C_FLAGS_RELEASE=-O2 -DCMAKE_CXX_FLAGS_RELEASE=-O1 \
    -DCANTRIP_WERROR=ON -DCANTRIP_BACKENDS=ON \
    -DCMAKE_EXPORT_COMPILE_COMMANDS=ON >/dev/null
cmake --build build-windows --target "${@:-all}"
