#!/usr/bin/env bash
# Compiles the libraries that the Windows build needs from Debian's source packages, once.
set -euo pipefail
cd "$(dirname "$0")/.."
root=$PWD/build-windows

# Usage: library PACKAGE CMAKE_OPTION...
library() {
    local build=$root/libraries/$1
    [ ! -f "$build/installed" ] || return 0
    mkdir -p "$build"
    {
        cmake -S "$root/sources/$1" -B "$build" -G Ninja "${@:2}" \
            --toolchain "$PWD/cmake/toolchains/windows.cmake" --install-prefix "$root/prefix" \
            -DCMAKE_BUILD_TYPE=Release -DCMAKE_C_FLAGS_RELEASE="-O1 -DNDEBUG" \
            -DBUILD_SHARED_LIBS=OFF -DBUILD_TESTING=OFF &&
            cmake --build "$build" --target install
    } >"$build/log" 2>&1 || { cat "$build/log" >&2; return 1; }
    # pkg-config would split the prefix at a space, but quotes its own variable.
    local file=$root/prefix/lib/pkgconfig/$1.pc text
    text=$(<"$file")
    echo "${text//"$root/prefix"/\$\{pcfiledir\}/../..}" >"$file"
    touch "$build/installed"
}

# Zydis uses only the headers of Zycore, which are the same on every system.
zydis() {
    local build=$root/libraries/zydis source=$root/sources/zydis
    [ ! -f "$build/installed" ] || return 0
    mkdir -p "$build" "$root"/prefix/{include,lib/cmake/zydis}
    cp -r "$source/include/Zydis" /usr/include/Zycore "$root/prefix/include"
    (cd "$build" && x86_64-w64-mingw32-gcc-posix -c -O1 -DNDEBUG -DZYDIS_STATIC_BUILD \
        -DZYCORE_STATIC_BUILD -I"$root/prefix/include" -I"$source/src" "$source"/src/*.c)
    x86_64-w64-mingw32-ar rcs "$root/prefix/lib/libZydis.a" "$build"/*.o
    cat >"$root/prefix/lib/cmake/zydis/zydis-config.cmake" <<END
add_library(Zydis::Zydis STATIC IMPORTED)
set_target_properties(Zydis::Zydis PROPERTIES
  IMPORTED_LOCATION "$root/prefix/lib/libZydis.a"
  INTERFACE_INCLUDE_DIRECTORIES "$root/prefix/include")
END
    touch "$build/installed"
}

# stb is headers alone, the same on every system.
stb() {
    local build=$root/libraries/stb
    [ ! -f "$build/installed" ] || return 0
    mkdir -p "$build" "$root"/prefix/{include,lib/pkgconfig}
    cp -r /usr/include/stb "$root/prefix/include"
    for name in image image_write; do
        x86_64-w64-mingw32-gcc-posix -c -O2 -DNDEBUG -DSTB_"${name^^}"_IMPLEMENTATION \
            -x c "/usr/include/stb/stb_$name.h" -o "$build/$name.o"
    done
    x86_64-w64-mingw32-ar rcs "$root/prefix/lib/libstb.a" "$build"/*.o
    cat >"$root/prefix/lib/pkgconfig/stb.pc" <<'END'
Name: stb
Description: Image decoding and encoding
Version: 0
Cflags: -I${pcfiledir}/../../include/stb
Libs: -L${pcfiledir}/.. -lstb
END
    touch "$build/installed"
}

if ! command -v x86_64-w64-mingw32-gcc-posix >/dev/null || [ ! -d /usr/include/Zycore ]; then
    echo "The Windows build needs MinGW-w64 and Zycore's headers." \
        "Run scripts/install-packages.sh for build and for packages." >&2
    exit 1
fi
scripts/fetch-sources.sh "$root/sources" json-c cmocka zydis

# Configuring takes most of the time and uses one core, so two run at once.
library json-c -DDISABLE_WERROR=ON -DDISABLE_EXTRA_LIBS=ON -DBUILD_APPS=OFF &
json=$!
library cmocka -DWITH_EXAMPLES=OFF
zydis
stb
wait "$json"
