#!/usr/bin/env bash
# Checks layers, formatting, lint and types. With file arguments, clang-tidy reads only those.
set -euo pipefail
cd "$(dirname "$0")/.."
python=${PYTHON:-/usr/bin/python3}

files() {
    git ls-files -z -co --exclude-standard -- "$@"
}

# A source that this build leaves out borrows the flags of its neighbours. Those for Windows and
# the web are read by their own checks, and the peers' need what only `make bench-peers` installs.
native_sources() {
    files '*.c' '*.cpp' ':!*_windows.c' ':!bench/peers' ':!bindings/web' | tr '\0' '\n'
}

"$python" scripts/check_layers.py
files '*.c' '*.h' '*.cpp' '*.hpp' '*.cs' ':!*.g.cs' |
    xargs -0 clang-format --dry-run --Werror
make -s -C bindings/csharp managed
files '*.sh' .ci/run | xargs -0 shellcheck
"$python" -m flake8
files '*.py' ':!tests' | xargs -0 "$python" -m mypy --no-error-summary

if [ $# -gt 0 ]; then printf '%s\n' "$@"; else native_sources; fi |
    xargs -P "$(nproc)" -n 1 clang-tidy -p build --quiet --extra-arg=-fno-caret-diagnostics \
        --extra-arg=-Wno-unknown-warning-option --extra-arg="-I$PWD/tests" --extra-arg="-I$PWD"
