#!/usr/bin/env bash
# Checks layers, formatting, lint and types. With file arguments, clang-tidy reads only those.
set -euo pipefail
cd "$(dirname "$0")/.."
python=${PYTHON:-/usr/bin/python3}

files() {
    git ls-files -z -co --exclude-standard -- "$@"
}

# The project's sources in the build's compilation database.
compiled() {
    sed -n "s|^ *\"file\": \"$PWD/\\(.*\\)\",\\?\$|\\1|p" build/compile_commands.json |
        grep -E '\.(c|cpp)$' | grep -v '^build' | sort -u
}

"$python" scripts/check_layers.py
files '*.c' '*.h' '*.cpp' '*.hpp' | xargs -0 clang-format --dry-run --Werror
files '*.sh' .ci/run | xargs -0 shellcheck
"$python" -m flake8
files '*.py' ':!tests' | xargs -0 "$python" -m mypy --no-error-summary

if [ $# -gt 0 ]; then printf '%s\n' "$@"; else compiled; fi |
    xargs -P "$(nproc)" -n 1 clang-tidy -p build --quiet --extra-arg=-fno-caret-diagnostics \
        --extra-arg=-Wno-unknown-warning-option
