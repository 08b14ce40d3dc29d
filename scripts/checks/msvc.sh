#!/usr/bin/env bash
# Compiles the core with clang-cl, with fused multiply-add on offer and what MSVC lacks forbidden, and
# checks under Wine that tests/determinism prints what it prints here. MinGW supplies the C library.
set -euo pipefail
cd "$(dirname "$0")/../.."
root=$PWD
# shellcheck source=scripts/wine.sh
. scripts/wine.sh
cmake --build build --target cantrip-single-file cantrip-threads >/dev/null
scratch=$(mktemp -d)
trap 'wineserver --kill || true; rm -rf "$scratch"' EXIT
cd "$scratch"

echo '#error "MSVC has no stdatomic.h"' >stdatomic.h
# Where MinGW's headers differ from Microsoft's under a compiler that is not GCC.
cat >setjmp.h <<'END'
#pragma once
typedef struct { _Alignas(16) char bytes[256]; } jmp_buf[1];
int _setjmp(jmp_buf);
__declspec(noreturn) void longjmp(jmp_buf, int);
#define setjmp _setjmp
END
cat >lacking.h <<END
#include <_mingw.h>
#undef __attribute__
#define __MINGW_ATTRIB_NORETURN __attribute__((noreturn))
#define __MINGW_ATTRIB_DEPRECATED
$(printf '#include <%s.h>\n' assert emmintrin errno float inttypes intrin limits math setjmp \
    stdarg stdbool stddef stdint stdio stdlib string)
#define INFINITY ((float)(1e300 * 1e300))
#define NAN (-(float)(INFINITY * 0.0F))
#pragma GCC poison max_align_t _Atomic _Complex aligned_alloc ssize_t __attribute__
#pragma GCC poison __typeof__ typeof __extension__ __asm__ __int128 __thread __auto_type
#pragma GCC poison __builtin_expect __builtin_prefetch __builtin_ctz __builtin_popcount
END
cl=(clang --driver-mode=cl /nologo /std:c11 /GS- /Zl /W3 /WX /FI"$PWD/lacking.h" /I.
    /imsvc/usr/x86_64-w64-mingw32/include -Wpedantic -Wgnu -Wvla
    -Wno-macro-redefined -Wno-unused-function -Wno-overlength-strings)
! grep -qw fma /proc/cpuinfo || cl+=(/arch:AVX2)
sources=(/I"$root/include" /I"$root/src")

"${cl[@]}" /O1 /c /Focore.obj -- "$root/build/single-file/cantrip.c" &
core=$!
"${cl[@]}" /O1 "${sources[@]}" /c /Fopool.obj -- "$root/backends/threads/pool.c"
"${cl[@]}" /O2 "${sources[@]}" /c /Fogeometry.obj -- "$root/src/base/geometry.c"
driver=("$root"/{tests/determinism/{main,hashes},bench/scenes}.c
    "$root"/tests/support/{parade*,random_effect}.c -std=c11 -I"$root"/{.,include,src,tests})
gcc "${driver[@]}" "$root"/build/libcantrip{-threads,}.a -pthread -lm -o native
./native write halfway.snapshot >expected
wait "$core"

if x86_64-w64-mingw32-objdump -d core.obj geometry.obj | grep -E '\svfn?m(add|sub)'; then
    echo "clang-cl has fused these, in spite of src/base/cantrip_unfused.h." >&2
    exit 1
fi
x86_64-w64-mingw32-gcc-posix "${driver[@]}" "$root/backends/threads/system_windows.c" core.obj pool.obj \
    -static -Wl,--defsym=__chkstk=___chkstk_ms -o windows.exe
wait_for_wine
wine windows.exe read halfway.snapshot | tr -d '\r' | diff expected -
echo "clang-cl gives the same hashes."
