#!/usr/bin/env bash
# Installs whatever is missing from one section of packages.txt, saying what first.
set -euo pipefail

section=$1
wanted=$(awk -v heading="[$section]" '/^\[/ { inside = $0 == heading; next } inside && /^[a-z]/' \
    "$(dirname "$0")/packages.txt")

if ! command -v dpkg-query >/dev/null; then
    echo "This is not Debian: make sure that you have the equivalents of: ${wanted//$'\n'/ }" >&2
    exit 0
fi

missing=()
for package in $wanted; do
    dpkg-query -W -f '${Status}' "$package" 2>/dev/null | grep -q 'ok installed' ||
        missing+=("$package")
done
[ ${#missing[@]} -gt 0 ] || exit 0

echo "Installing these Debian packages: ${missing[*]}" >&2
as_root=()
[ "$(id -u)" -eq 0 ] || as_root=(sudo)
"${as_root[@]}" apt-get update
"${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y --no-install-recommends "${missing[@]}"
