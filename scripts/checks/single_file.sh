#!/usr/bin/env bash
# Compiles the one-file core with gcc and clang, given no flag that it depends on, and checks that
# tests/determinism prints on it what it prints on the ordinary build, for every instruction set.
set -euo pipefail
cd "$(dirname "$0")/../.."
root=$PWD
"${PYTHON:-/usr/bin/python3}" -m pytest -q -p no:cacheprovider -o pythonpath=scripts/single_file \
    tests/single_file
cmake --build build --target cantrip-single-file cantrip-threads >/dev/null
scratch=$(mktemp -d)
trap 'wait; rm -rf "$scratch"' EXIT
cd "$scratch"
cp "$root"/build/single-file/cantrip.[ch] .

# With this processor's fused multiply-add on offer, which the file must decline by itself.
fused=()
! grep -qw fma /proc/cpuinfo || fused=(-mfma)
warnings=(-Wall -Wextra -Wpedantic -Wshadow -Werror)

# Usage: compile COMPILER FLAG...
compile() {
    "$@" "${warnings[@]}" -c cantrip.c -o "$1.o" && return
    echo "If a name above is defined twice: scripts/single_file parts the sources' static names," \
        "but not ct_ names, nor those in headers. Rename one; a \"====\" line in" \
        "build/single-file/cantrip.c names the source of what follows it." >&2
    return 1
}

compile gcc -O2 "${fused[@]}" &
gcc=$!
compile clang -std=c11 -O1 "${fused[@]}"
aarch64-linux-gnu-gcc "${warnings[@]}" -fsyntax-only cantrip.c
x86_64-w64-mingw32-gcc-posix "${warnings[@]}" -fsyntax-only cantrip.c
g++ -std=c++17 "${warnings[@]}" -fsyntax-only -x c++ cantrip.h
mkdir driver
(cd driver && gcc -std=c11 -c -I"$root"/{.,include,src,tests} \
    "$root"/{tests/determinism/{main,hashes},bench/scenes}.c "$root"/tests/support/{parade*,random_effect}.c)
wait "$gcc"

# Usage: hashes CORE
hashes() {
    gcc driver/*.o "$root/build/libcantrip-threads.a" "$1" -pthread -lm -o determinism
    ./determinism write halfway.snapshot 2>&1
}
hashes "$root/build/libcantrip.a" | tee expected
for compiler in gcc clang; do
    hashes "$compiler.o" | diff expected -
done
