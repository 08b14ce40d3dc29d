#!/usr/bin/env bash
# Builds the npm package, lints it, and tests it in Node and in Chromium. It needs `make build`.
set -euo pipefail
cd "$(dirname "$0")/../.."

scripts/web.sh
for section in test lint browser; do scripts/install-packages.sh "$section"; done
cd bindings/web

lint() {
    npm run -s lint
    git ls-files -z '*.c' ':!native/stb_image.c' | xargs -0 -I {} clang-tidy --quiet {} -- -std=c11 \
        -fno-caret-diagnostics -I../../{include,src,backends} -isystem ../../build-web/sources/json-c \
        -isystem native/json-c
}
lint &
linting=$!
status=0
npm -s test && npm run -s test:browser || status=1
wait "$linting"
exit "$status"
