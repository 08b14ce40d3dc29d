#!/usr/bin/env bash
# Compiles the libraries that the Windows build needs from Debian's source packages, once.
set -euo pipefail
cd "$(dirname "$0")/.."
root=$PWD/build-windows
from=$root/sources

# Usage: library PACKAGE[/FOLDER] CMAKE_OPTION...
library() {
    local build=$root/libraries/${1%%/*}
    [ ! -f "$build/installed" ] || return 0
    mkdir -p "$build"
    {
        cmake -S "$root/sources/$1" -B "$build" -G Ninja \
            --toolchain "$PWD/cmake/toolchains/windows.cmake" --install-prefix "$root/prefix" \
            -DCMAKE_BUILD_TYPE=Release -DCMAKE_{C,CXX}_FLAGS_RELEASE="-O1 -DNDEBUG" \
            -DCMAKE_TRY_COMPILE_CONFIGURATION=Release -DCMAKE_INSTALL_LIBDIR=lib \
            -DBUILD_SHARED_LIBS=OFF -DBUILD_TESTING=OFF "${@:2}" &&
            cmake --build "$build" --target install -j "$(nproc)"
    } >"$build/log" 2>&1 || { cat "$build/log" >&2; return 1; }
    # pkg-config would split the prefix at a space, but quotes its own variable.
    local file text
    while read -r file; do
        text=$(<"$file")
        echo "${text//"$root/prefix"/\$\{pcfiledir\}/../..}" >"$file"
    done < <(grep '\.pc$' "$build/install_manifest.txt")
    touch "$build/installed"
}

# Usage: archive NAME COMPILER_ARGUMENT...
# For a library that needs no configuring, which would take longer than compiling it.
archive() {
    local build=$root/libraries/$1
    [ ! -f "$build/installed" ] || return 0
    mkdir -p "$build"
    (cd "$build" && x86_64-w64-mingw32-gcc-posix -c -w -O1 -DNDEBUG -I"$root/prefix/include" "${@:2}")
    x86_64-w64-mingw32-ar rcs "$root/prefix/lib/lib$1.a" "$build"/*.o
    touch "$build/installed"
}

# Usage: headers FOLDER FILE...
headers() {
    install -C -D -m 644 -t "$root/prefix/include/$1" "${@:2}"
}

# Usage: describe NAME VERSION [FLAG]
describe() {
    cat >"$root/prefix/lib/pkgconfig/$1.pc" <<END
Name: $1
Description: $1
Version: $2
Cflags: -I\${pcfiledir}/../../include/$1 ${3:-}
Libs: -L\${pcfiledir}/.. -l$1
END
}

# Zydis uses only the headers of Zycore, which are the same on every system.
zydis() {
    cp -ru "$from/zydis/include/Zydis" /usr/include/Zycore "$root/prefix/include"
    archive Zydis -DZYDIS_STATIC_BUILD -DZYCORE_STATIC_BUILD -I"$from/zydis/src" "$from"/zydis/src/*.c
    install -C -D -m 644 /dev/stdin "$root/prefix/lib/cmake/zydis/zydis-config.cmake" <<END
add_library(Zydis::Zydis STATIC IMPORTED)
set_target_properties(Zydis::Zydis PROPERTIES
  IMPORTED_LOCATION "$root/prefix/lib/libZydis.a"
  INTERFACE_INCLUDE_DIRECTORIES "$root/prefix/include")
END
}

# stb is headers alone, the same on every system.
stb() {
    headers stb /usr/include/stb/*.h
    archive stb -O2 -DSTB_IMAGE_IMPLEMENTATION -DSTB_IMAGE_WRITE_IMPLEMENTATION \
        -x c /usr/include/stb/stb_image{,_write}.h
    describe stb 0
}

imgui() {
    headers imgui "$from"/imgui/{,misc/cpp/}*.h
    archive imgui -I"$from/imgui" "$from"/imgui/imgui{,_draw,_tables,_widgets}.cpp \
        "$from/imgui/misc/cpp/imgui_stdlib.cpp"
    # The asserts in its header would put the checkout's path in the program.
    describe imgui "$(sed -n 's/^#define IMGUI_VERSION  *"\([0-9.]*\).*/\1/p' "$from/imgui/imgui.h")" \
        -DNDEBUG
}

# Windows, their events and OpenGL contexts.
sdl() {
    library libsdl2 -DSDL_{SHARED,TEST,LIBC,AUDIO,RENDER,JOYSTICK,HAPTIC,HIDAPI,POWER,SENSOR}=OFF \
        -DSDL_{LOCALE,MISC,FILESYSTEM,DIRECTX,WASAPI,XINPUT,VULKAN,OPENGLES,ASSEMBLY}=OFF \
        -DSDL_{DUMMYVIDEO,OFFSCREEN}=OFF -DSDL2_DISABLE_SDL2MAIN=ON
    # The command keeps its console.
    sed -i 's/-mwindows//g' "$root/prefix/lib/pkgconfig/sdl2.pc"
    headers GLES3 /usr/include/GLES3/gl3{,platform}.h
    headers KHR /usr/include/KHR/khrplatform.h
}

# This and libsndfile are under the LGPL, so each is a DLL that a user can replace.
openal() {
    library openal-soft -DALSOFT_{UTILS,EXAMPLES,EAX,EMBED_HRTF_DATA,UPDATE_BUILD_VERSION}=OFF \
        -DALSOFT_INSTALL_{CONFIG,HRTF_DATA,AMBDEC_PRESETS}=OFF -DALSOFT_BUILD_IMPORT_LIB=OFF \
        -DALSOFT_BACKEND_{PIPEWIRE,PULSEAUDIO,JACK,PORTAUDIO,DSOUND,WINMM,OBOE,OPENSL}=OFF
}

codecs() {
    headers ogg "$from"/libogg/include/ogg/*.h
    archive ogg "$from"/libogg/src/*.c

    headers vorbis "$from"/libvorbis/include/vorbis/*.h
    local lib=$from/libvorbis/lib
    archive vorbis -I"$lib" "$lib"/{analysis,bitrate,block,codebook,envelope,floor0,floor1,info}.c \
        "$lib"/{lookup,lpc,lsp,mapping0,mdct,psy,registry,res0,sharedbook,smallft,synthesis,window}.c
    archive vorbisenc -I"$lib" "$lib/vorbisenc.c"

    headers opus "$from"/opus/include/*.h
    local sources
    mapfile -t sources < <(cd "$from/opus" && awk -v RS= -v folder="$PWD/" '
        $1 ~ /^(CELT_SOURCES|SILK_SOURCES|OPUS_SOURCES)(_FLOAT)?$/ {
            for (i = 3; i <= NF; i++) if ($i ~ /\.c$/) print folder $i
        }' ./*_sources.mk)
    archive opus -DOPUS_BUILD -DUSE_ALLOCA -I"$from"/opus/{include,celt,silk,silk/float} "${sources[@]}"

    headers FLAC "$from"/flac/include/FLAC/*.h
    archive FLAC -DFLAC__NO_DLL -DFLAC__NO_ASM -DFLAC__HAS_OGG -DHAVE_LROUND -DHAVE_STDINT_H \
        -DHAVE_FSEEKO -DPACKAGE_VERSION='""' -I"$from"/flac/{include,src/libFLAC/include} \
        "$from"/flac/src/{libFLAC/[!o]*,libFLAC/ogg*,share/win_utf8_io/*}.c

    # libsndfile reads MP3 only if it can write it too.
    headers lame "$from/lame/include/lame.h"
    archive mp3lame -DSTDC_HEADERS -DHAVE_STDINT_H -Dieee754_float32_t=float \
        -I"$from"/lame/{include,libmp3lame} "$from"/lame/libmp3lame/*.c
    library mpg123/ports/cmake -DBUILD_{LIBOUT123,PROGRAMS}=OFF -DNO_MESSAGES=ON
}

sndfile() {
    codecs
    library libsndfile -DBUILD_SHARED_LIBS=ON -DBUILD_{PROGRAMS,EXAMPLES}=OFF -DINSTALL_MANPAGES=OFF \
        -DENABLE_{CPACK,PACKAGE_CONFIG}=OFF -DCMAKE_C_FLAGS=-DFLAC__NO_DLL \
        -DCMAKE_C_STANDARD_LIBRARIES=-lshlwapi -DCMAKE_REQUIRE_FIND_PACKAGE_{Vorbis,FLAC,Opus}=ON \
        -DCMAKE_REQUIRE_FIND_PACKAGE_{mp3lame,Mpg123}=ON
    # The codecs are inside the DLL.
    sed -i '/\.private:/d' "$root/prefix/lib/pkgconfig/sndfile.pc"
}

if ! command -v x86_64-w64-mingw32-gcc-posix >/dev/null || [ ! -d /usr/include/Zycore ]; then
    echo "The Windows build needs MinGW-w64 and Zycore's headers." \
        "Run scripts/install-packages.sh for build and for packages." >&2
    exit 1
fi
scripts/fetch-sources.sh "$from" json-c cmocka zydis libsdl2 imgui libsndfile libogg libvorbis opus \
    flac lame
RELEASE=trixie scripts/fetch-sources.sh "$from" openal-soft mpg123
mkdir -p "$root"/prefix/{include,lib/pkgconfig}

# Configuring uses one core, so two lines of work run at once.
(
    library json-c -DDISABLE_WERROR=ON -DDISABLE_EXTRA_LIBS=ON -DBUILD_APPS=OFF
    sndfile
    sdl
) &
other=$!
library cmocka -DWITH_EXAMPLES=OFF
zydis
stb
imgui
openal
wait "$other"
