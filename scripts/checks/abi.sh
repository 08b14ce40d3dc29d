#!/usr/bin/env bash
# Compares the ABI with the one recorded in abi/: additions pass, and all other changes fail. Then
# shows that this is so, on changed copies of the headers.
set -euo pipefail
cd "$(dirname "$0")/../.."
[ "$(uname -m)" = x86_64 ] || { echo "Skipped: the recorded ABI is that of x86-64."; exit 0; }
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# Usage: keeps OLD_FOLDER NEW_FOLDER
keeps() {
    local file status=0
    for file in "$1"/*.abi; do
        abidiff --no-default-suppression --no-added-syms "$file" "$2/${file##*/}" \
            >"$scratch/report" || { cat "$scratch/report"; status=1; }
    done
    return $status
}

scripts/describe-abi.sh "$scratch/now"
keeps abi "$scratch/now" || {
    echo "This breaks programs built with the last release. Undo it, or raise CANTRIP_SOVERSION" \
        "and run \`make abi\`." >&2
    exit 1
}

# Every function of the headers is exported, and nothing else.
diff <(grep -oP "<elf-symbol name='function_\K\w+" "$scratch/now/headers.abi" | sort -u) \
    <(cat "$scratch"/now/lib*.abi | grep -oP "<elf-symbol name='\K\w+" | sort -u)

# Usage: expect passes|fails WHAT SED_SCRIPT
expect() {
    local outcome=passes
    rm -rf "$scratch/include"
    cp -r include "$scratch/include"
    sed -i -E "$3" "$scratch"/include/cantrip/*.h
    ! diff -rq include "$scratch/include" >/dev/null || { echo "Nothing to change: $2" >&2; exit 1; }
    scripts/describe-abi.sh "$scratch/changed" "$scratch/include"
    keeps "$scratch/now" "$scratch/changed" >/dev/null || outcome=fails
    echo "$2 $outcome"
    [ $outcome = "$1" ]
}

expect passes "a new function, type and enumerator" '
    s/^\} ct_view;/&\ntypedef struct ct_new {\n int a;\n} ct_new;\nCT_API void ct_new_use(ct_new *n);/
    s/^    CT_ERROR_IO /&, CT_ERROR_NEW /'
expect fails "a field appended to a descriptor" 's/^\} ct_world_def;/bool more;\n&/'
expect fails "a field appended to a member of a union" 's/^\} ct_light_def;/float more;\n&/'
expect fails "a changed parameter" 's/(ct_world_step\(.*)double/\1float/'
expect fails "a removed function" '/^CT_API .*ct_world_destroy\(/d'
expect fails "a renumbered enumerator" 's/^    CT_OK,/& CT_ERROR_NEW,/'
expect fails "a changed constant" 's/(#define CT_ENDLESS) .*/\1 (-2)/'
