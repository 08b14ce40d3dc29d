#!/usr/bin/env bash
# Compiles each public header alone as C11 and as C++17, and all of them as MSVC would see them.
set -euo pipefail
cd "$(dirname "$0")/../../include"
strict=(-fsyntax-only -I. -pedantic-errors -Wall -Wextra -Wundef -Wvla -Werror)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

for header in cantrip/*; do
    echo "#include <$header>" >"$scratch/${header##*/}.cpp"
    [[ $header == *.hpp ]] || cp "$scratch/${header##*/}".{cpp,c}
done
gcc -std=c11 "${strict[@]}" "$scratch"/*.c &
c=$!
g++ -std=c++17 "${strict[@]}" "$scratch"/*.cpp
wait "$c"

# After windows.h, whose macros take words such as `near` and `max`. Then __GNUC__ goes, and what
# MSVC lacks is poisoned, which also catches it in a macro that nothing here expands.
# Usage: as_on_windows HEADER...
as_on_windows() {
    echo '#include <windows.h>'
    grep -h '^#include <' "$@" | grep -v cantrip_unfused
    echo '#undef __GNUC__'
    echo '#undef __declspec'
    echo '#pragma GCC poison __attribute__ __typeof__ typeof __extension__ __asm__ __int128 __thread'
    echo '#pragma GCC poison __auto_type _Atomic _Complex __atomic_load_n __builtin_expect'
    printf '#include <%s>\n' "$@"
}
as_on_windows cantrip/*.h >"$scratch/all.c"
as_on_windows cantrip/* >"$scratch/all.cpp"
windows=(--target=x86_64-w64-windows-gnu -fms-extensions -Wgnu "${strict[@]}")
clang -std=c11 "${windows[@]}" "$scratch/all.c"
library=$(dirname "$(x86_64-w64-mingw32-g++-posix -print-libgcc-file-name)")/include/c++
clang++ -std=c++17 "${windows[@]}" -isystem "$library" -isystem "$library/x86_64-w64-mingw32" \
    "$scratch/all.cpp"

# Clang's own imitation of MSVC, with MinGW's headers for the C library.
printf '#include <%s>\n' cantrip/*.h >"$scratch/msvc.h"
for language in "c -std=c11" "c++ -std=c++17"; do
    read -ra flags <<<"$language"
    clang --target=x86_64-pc-windows-msvc -Wgnu "${strict[@]}" -x "${flags[@]}" \
        -idirafter /usr/x86_64-w64-mingw32/include "$scratch/msvc.h"
done
