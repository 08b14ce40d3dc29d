#!/usr/bin/env bash
# Runs the tests of concurrent hook points, the thread pool and a crowded world under ThreadSanitizer.
set -euo pipefail
cd "$(dirname "$0")/../.."

cmake --preset sanitize -B build-threads -DCANTRIP_SANITIZE=thread \
    -DCANTRIP_MIXINS=OFF -DCANTRIP_ASSETS=OFF -DCANTRIP_BACKENDS=OFF -DCANTRIP_CLI=OFF >/dev/null
tests=(test-hooks-threads test-threads-pool test-threads-crowd)
cmake --build build-threads --target "${tests[@]}"

# GCC 12's ThreadSanitizer cannot place its shadow memory where addresses are widely randomised.
fixed=(setarch "$(uname -m)" --addr-no-randomize)
"${fixed[@]}" true 2>/dev/null || fixed=()
for test in "${tests[@]}"; do
    TSAN_OPTIONS=halt_on_error=1 "${fixed[@]}" "build-threads/tests/$test"
done
