#!/usr/bin/env bash
# Patches code built by clang as well as gcc, and checks the build that can patch nothing.
set -euo pipefail
cd "$(dirname "$0")/../.."

if [ "$(uname -m)" = x86_64 ]; then
    cmake --preset default -DCANTRIP_CLANG="$(command -v clang)" >/dev/null
    cmake --build build --target test-mixin-signatures test-mixin-unwinding
    ctest --test-dir build --output-on-failure --no-tests=error -R '^mixin/(signatures|unwinding)$'
fi

cmake --preset default -B build-unsupported -DCANTRIP_MIXINS=OFF \
    -DCANTRIP_ASSETS=OFF -DCANTRIP_BACKENDS=OFF -DCANTRIP_CLI=OFF >/dev/null
cmake --build build-unsupported --target test-mixin-unsupported
ctest --test-dir build-unsupported --output-on-failure --no-tests=error -R '^mixin/unsupported$'
