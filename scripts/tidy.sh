#!/usr/bin/env bash
# Runs clang-tidy on the files given, or on all that the native build can compile.
set -euo pipefail
cd "$(dirname "$0")/.."

# A source that this build leaves out borrows the flags of its neighbours. Those for Windows and
# the web are read by their own checks, and the peers' need what only `make bench-peers` installs.
sources=("$@")
[ $# -gt 0 ] || mapfile -d '' sources < <(git ls-files -z -co --exclude-standard -- \
    '*.c' '*.cpp' ':!*_windows.c*' ':!bench/peers' ':!bindings/web')

exec xargs -0 -P "$(nproc)" -n 1 clang-tidy -p build --quiet --extra-arg=-fno-caret-diagnostics \
    --extra-arg=-Wno-unknown-warning-option --extra-arg="-I$PWD/tests" --extra-arg="-I$PWD" \
    < <(printf '%s\0' "${sources[@]}")
