#!/usr/bin/env bash
# Builds the fuzzers and runs each for a time.
#   fuzz/run.sh SECONDS [PATTERN]    the targets whose names match; default all
# What a run learns stays in build-fuzz/corpus for the next. An input that breaks a target goes to
# build-fuzz/findings, and the other targets still run.
set -euo pipefail
cd "$(dirname "$0")/.."
seconds=${1:?give the seconds for each target}
pattern=${2:-.}
[[ $seconds =~ ^[1-9][0-9]*$ ]] || { echo "\"$seconds\" is no number of seconds" >&2; exit 2; }
built=build-fuzz/fuzz

cmake --preset fuzz >/dev/null
cmake --build build-fuzz --target cantrip-fuzz cantrip-fuzz-prepare
"${PYTHON:-/usr/bin/python3}" -B fuzz/seeds.py $built

# Longer inputs reach little more, and run more slowly.
declare -A longest=([gfx]=6000 [efk]=8000 [snapshot]=14000 [recording]=14000)

fuzz() {
    local target=$1 corpus=build-fuzz/corpus/$1 log=build-fuzz/findings/$1.log
    local arguments=(--target="$target" --game="$built/game" -max_total_time="$seconds"
        -max_len="${longest[$target]:-3000}" -len_control=0 -entropic_scale_per_exec_time=1
        -timeout=10 -malloc_limit_mb=300 -artifact_prefix="build-fuzz/findings/$target-")
    mkdir -p "$corpus" build-fuzz/findings
    [ ! -f "$built/$target.dict" ] || arguments+=(-dict="$built/$target.dict")
    [ -z "${CANTRIP_CORPUS:-}" ] ||
        find "$CANTRIP_CORPUS" -type f -iname "*.$target" -size -16k -exec cp -f {} "$corpus" \;
    if UBSAN_OPTIONS=print_stacktrace=1 "$built/cantrip-fuzz" "${arguments[@]}" "$corpus" \
        "$built/seeds/$target" >"$log" 2>&1; then
        echo "$target: $(tail -n 1 "$log")"
    else
        echo "$target: FAILED; see $log"
        return 1
    fi
}

status=0 count=0
for folder in "$built"/seeds/*; do
    target=${folder##*/}
    [[ $target =~ $pattern ]] || continue
    count=$((count + 1))
    fuzz "$target" || status=1
done
[ $count -gt 0 ] || { echo "no target matches \"$pattern\"" >&2; exit 2; }
exit $status
