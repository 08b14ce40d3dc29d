#!/usr/bin/env bash
# Builds the npm package into bindings/web/dist. It packs the starter library with build/cantrip.
set -euo pipefail
cd "$(dirname "$0")/.."
build=$PWD/build-web web=$PWD/bindings/web

# Node's own packages hold npm, and conflict with Debian's.
command -v npm >/dev/null || scripts/install-packages.sh npm
scripts/install-packages.sh web

(
    cd "$web"
    [ node_modules/.package-lock.json -nt package-lock.json ] ||
        npm ci --prefer-offline --ignore-scripts --no-audit --no-fund
) &
modules=$!
scripts/fetch-sources.sh "$build/sources" json-c zlib meshoptimizer
"${PYTHON:-/usr/bin/python3}" "$web/scripts/declarations.py" "$web/src/native.ts" \
    "$build/generated/exports.json"
[ -f "$build/build.ninja" ] || emcmake cmake -S "$web" -B "$build" -G Ninja >/dev/null
ninja -C "$build" --quiet -j "$(nproc)"
wait "$modules"

rm -rf "$web/dist"
(cd "$web" && npx tsc -p tsconfig.build.json)
install -m 644 "$build/cantrip.wasm" "$web/dist"
install -D -m 644 LICENSE "$web/dist/licenses/cantrip.txt"
install -m 644 "$build/sources/json-c/COPYING" "$web/dist/licenses/json-c.txt"
install -m 644 "$build/sources/zlib/LICENSE" "$web/dist/licenses/zlib.txt"
install -m 644 "$build/generated/cgltf/licence.txt" "$web/dist/licenses/cgltf.txt"
install -m 644 /usr/share/doc/emscripten/copyright "$web/dist/licenses/emscripten.txt" ||
    echo "Add the licence of Emscripten and its C library before you publish this package." >&2
build/cantrip pck pack assets --out "$web/dist/starter.pck" --force >/dev/null
