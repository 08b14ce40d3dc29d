#!/usr/bin/env bash
# Casts the starter fireball into a GIF, a sheet and a WAV, then in a window if there is a display.
set -euo pipefail
cd "$(dirname "$0")/.."
out=$PWD/build/demo

mkdir -p "$out"
echo "Casting a fireball..." >&2
build/cantrip play fireball --size 640x360 --out "$out/fireball.gif" \
    --out "$out/fireball.png" --out "$out/fireball.wav"
printf '%s\n' "$out"/fireball.{gif,png,wav}

if [ -n "${DISPLAY:-}${WAYLAND_DISPLAY:-}" ]; then
    echo "Opening a window; Escape closes it." >&2
    build/cantrip play fireball || echo "There is no window, but the files above are whole." >&2
fi
