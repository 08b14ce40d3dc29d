#!/usr/bin/env bash
# Runs the test of concurrent hook points under ThreadSanitizer.
set -euo pipefail
cd "$(dirname "$0")/../.."

cmake --preset sanitize -B build-threads -DCANTRIP_SANITIZE=thread \
    -DCANTRIP_MIXINS=OFF -DCANTRIP_ASSETS=OFF -DCANTRIP_BACKENDS=OFF -DCANTRIP_CLI=OFF >/dev/null
cmake --build build-threads --target test-hooks-threads

# GCC 12's ThreadSanitizer cannot place its shadow memory where addresses are widely randomised.
fixed=(setarch "$(uname -m)" --addr-no-randomize)
"${fixed[@]}" true 2>/dev/null || fixed=()
TSAN_OPTIONS=halt_on_error=1 "${fixed[@]}" build-threads/tests/test-hooks-threads
