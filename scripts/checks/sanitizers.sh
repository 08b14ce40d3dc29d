#!/usr/bin/env bash
# Runs the tests under AddressSanitizer and UBSan, but for the manual's, which mostly compile, and
# the stored pictures, which take minutes there.
set -euo pipefail
cd "$(dirname "$0")/../.."

cmake --preset sanitize >/dev/null
cmake --build build-sanitize
ctest --test-dir build-sanitize --output-on-failure --no-tests=error -j "$(nproc)" \
    -E '^(cli/docs|stored/pictures)$'
