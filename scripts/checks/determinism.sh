#!/usr/bin/env bash
# Builds the core and tests/determinism in several ways, and checks that all print the same hashes
# and go on alike from one snapshot. Arguments pick configurations by name.
set -euo pipefail
cd "$(dirname "$0")/../.."
root=$PWD
build=$root/build-determinism

export WINEPREFIX=$root/build-windows/wine WINEDEBUG=-all
export WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe,winedbg.exe=d'
unset DISPLAY WAYLAND_DISPLAY

# The first is the reference. Each row: name, platform, what runs it, compiler and flags.
configurations=(
    "gcc-O0 posix env gcc -O0"
    "arm64-O3 posix qemu-aarch64 aarch64-linux-gnu-gcc -O3 -static"
    "windows-O2 windows wine x86_64-w64-mingw32-gcc-posix -O2 -static"
    "gcc-O3 posix env gcc -O3"
    "clang-O3 posix env clang -O3"
    "clang-O0 posix env clang -O0"
)
cache=$(command -v ccache || true)

# Prints the rules that build one configuration.
rules() {
    local name=$1 platform=$2 objects=() source
    shift 3
    for source in $(find src/{base,hooks,fields,rig,actor,sound,render,effect,skill,model,world} \
        backends/threads -name '*.c') tests/determinism/{main,hashes}.c tests/support/parade*.c \
        tests/support/random_effect.c bench/scenes.c; do
        [[ $source =~ _(posix|windows)\.c$ && ${BASH_REMATCH[1]} != "$platform" ]] && continue
        objects+=("$name/$source.o")
        printf 'build %s: compile ../%s\n  cc = %s\n' "${objects[-1]}" "$source" "$*"
    done
    printf 'build %s/run.exe: link %s\n  cc = %s\n' "$name" "${objects[*]}" "$*"
}

chosen=("${configurations[0]}")
for row in "${configurations[@]:1}"; do
    [[ $# == 0 || " $* " == *" ${row%% *} "* ]] && chosen+=("$row")
done

mkdir -p "$build" "$WINEPREFIX"
{
    cat <<END
rule compile
  command = $cache \$cc -std=c11 -ffp-contract=off -fno-math-errno -Wall -Wextra -Werror \$
    -I.. -I../include -I../src -I../tests -MMD -MF \$out.d -c \$in -o \$out
  depfile = \$out.d
rule link
  command = \$cc \$in -o \$out -pthread -lm
END
    for row in "${chosen[@]}"; do
        read -ra words <<<"$row"
        rules "${words[@]}"
    done
} >"$build/build.ninja"
cd "$build"
ninja --quiet -j "$(nproc)"

mode="write"
for row in "${chosen[@]}"; do
    read -r name _ runner _ <<<"$row"
    printf '%-12s' "$name" >&2
    "$runner" "$name/run.exe" "$mode" halfway.snapshot | tr -d '\r' >"$name.txt"
    diff gcc-O0.txt "$name.txt"
    echo "agree" >&2
    mode="read"
done
cat gcc-O0.txt
