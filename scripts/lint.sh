#!/usr/bin/env bash
# Checks layers, formatting, lint and types, all but what tidy.sh does.
set -euo pipefail
cd "$(dirname "$0")/.."
python=${PYTHON:-/usr/bin/python3}

files() {
    git ls-files -z -co --exclude-standard -- "$@"
}

"$python" scripts/check_layers.py
"$python" scripts/check_neutral.py
files '*.c' '*.h' '*.cpp' '*.hpp' '*.cs' ':!*.g.cs' |
    xargs -0 clang-format --dry-run --Werror
make -s -C bindings/csharp managed
files '*.sh' .ci/run | xargs -0 shellcheck
"$python" -m flake8
# A folder at a time, since several have a module of the same name.
files '*.py' ':!tests' | xargs -0 dirname | sort -u | while read -r folder; do
    "$python" -m mypy --no-error-summary "$folder"/*.py
done
