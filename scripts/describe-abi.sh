#!/usr/bin/env bash
# Usage: describe-abi.sh OUT [INCLUDE_FOLDER]
# Writes the ABI into OUT, for abidiff: the soname and symbols of each library in build/shared, and
# in headers.abi the public signatures, types and constants.
#
# The types come from the headers and not from the libraries' debug information, so no private type
# is among them, and payloads that pass as `void *` are.
set -euo pipefail
root=$(realpath "$(dirname "$0")/..")
out=$1 include=${2:-$root/include}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

describe() {
    abidw --no-corpus-path --no-comp-dir-path --no-show-locs --no-elf-needed --type-id-style hash \
        "$1" >"$scratch/$2.abi"
}

for library in "$root"/build/shared/*.so; do
    strip --strip-debug "$library" -o "$scratch/stripped.so"
    describe "$scratch/stripped.so" "$(basename "$library" .so)"
done

headers=("$include"/cantrip/*.h)
names() {
    cat "${headers[@]}" | grep -Pzo "$1" | tr '\0' '\n' | LC_ALL=C sort -u
}
{
    printf '#include "%s"\n' "${headers[@]#"$include"/}"
    names '\nCT_API [^(;]*\b\Kct_\w+(?=\()' | sed 's/.*/__typeof__(&) *function_&;/'
    names '\n(} |struct )\Kct_\w+(?=;| {)' | sed 's/.*/& *type_&;/'
    echo 'enum constants {'
    # Limits may rise, and versions do.
    names '\n(#define|enum {) \KCT_\w+(?= (= )?\(?-?\d\w*[\s),])' |
        grep -vE '^CT_(MAX_|VERSION_|ADDON_ABI)' | sed 's/.*/value_& = &,/'
    echo '} constants;'
} >"$scratch/headers.c"
(cd "$scratch" && gcc -std=c11 -g -shared -fPIC -I"$include" headers.c -o headers.so)
describe "$scratch/headers.so" headers

mkdir -p "$out"
mv "$scratch"/*.abi "$out"
