#!/usr/bin/env bash
# Builds the packages, unpacks each into a scratch folder and uses it from there: the command, and
# tests/package through CMake and pkg-config, linked statically and not.
set -euo pipefail
cd "$(dirname "$0")/../.."
root=$PWD
# shellcheck source=scripts/wine.sh
. scripts/wine.sh
scripts/build-packages.sh

scratch=$(mktemp -d)
trap 'wineserver --kill || true; rm -rf "$scratch"' EXIT
cp -r tests/package "$scratch/project"
cd "$scratch"
export ALSOFT_DRIVERS=null
dpkg-deb --extract "$root"/build/packages/*.deb deb
cmake -E tar xf "$root"/build/packages/*.tar.gz
cmake -E tar xf "$root"/build/packages/*.zip
mv cantrip-*-linux-* "tar ball"
mv cantrip-*-windows-* zip

echo "Nothing leads back to the checkout"
if grep -rlF "$root" deb "tar ball" zip || find . -lname '*/*' | grep .; then exit 1; fi

echo "The .deb names what it needs, and all say whose code they hold"
dpkg-deb --field "$root"/build/packages/*.deb Depends >depends
for package in libc6 libjson-c libassimp libsdl2 libgles2 libopenal1 libsndfile1 libzydis; do
    grep -q "$package" depends || { echo "It does not depend on $package." >&2; exit 1; }
done
ls deb/usr/share/{man/man1/cantrip.1.gz,bash-completion/completions/cantrip} \
    deb/usr/share/doc/cantrip/{copyright,changelog.gz} \
    {deb/usr,"tar ball",zip}/share/{cantrip/single-file/cantrip.{c,h},doc/cantrip/LICENSE} \
    zip/share/doc/cantrip/third-party/{json-c,zlib,zydis,stb,mingw-w64,cgltf,libsdl2,imgui}.txt \
    zip/share/doc/cantrip/third-party/{openal-soft,libsndfile,lgpl-2.1}.txt >/dev/null

echo "The command plays from its own starter library"
for prefix in deb/usr "tar ball"; do
    "$root/tests/package/plays.sh" "$prefix"
done

# Usage: build SOURCE FOLDER PREFIX CMAKE_OPTION...
build() {
    cmake -S "$1" -B "$2" -G Ninja -Dcantrip_DIR="$PWD/$3/lib/cmake/cantrip" "${@:4}" >/dev/null
    cmake --build "$2" >/dev/null
}

echo "The README's program"
cp "$root/examples/first_cast.c" project/found/game.c
build project/found found deb/usr
(cd deb/usr/share/cantrip && "$scratch/found/game") >frames
grep -q '^[1-9][0-9]* quads' frames

echo "Static, through CMake"
build project static deb/usr
static/game "$(cat static/assets.txt)" | tee expected
grep -qx 'hits 1' expected
grep -q '^quads [1-9]' expected
static/backends

echo "Shared, through CMake, with no other library's development files"
build project shared "tar ball" -DSUFFIX=-shared --no-warn-unused-cli \
    -DCMAKE_DISABLE_FIND_PACKAGE_{PkgConfig,ZLIB,zydis}=ON
readelf --dynamic shared/game | grep -F '[libcantrip-assets.so.' >/dev/null
shared/game "$(cat shared/assets.txt)" | diff expected -
shared/backends

echo "Shared and static, through pkg-config"
export PKG_CONFIG_PATH=$PWD/deb/usr/lib/pkgconfig
for kind in "" --static; do
    [ -z "$kind" ] || rm deb/usr/lib/*.so*
    read -ra flags < <(pkg-config $kind --cflags --libs cantrip-{assets,hooks,threads,gl,openal})
    cc project/game.c "${flags[@]}" -o game
    cc project/backends.c "${flags[@]}" -o backends
    LD_LIBRARY_PATH=deb/usr/lib ./game "$(pkg-config --variable=assetsdir cantrip)" | diff expected -
done

echo "The zip, under Wine"
build project windows zip -DSUFFIX=-shared --toolchain "$root/cmake/toolchains/windows.cmake"
cp zip/bin/*.dll windows
wait_for_wine
export WINEPATH=
wine windows/game.exe zip/share/cantrip/assets | tr -d '\r' | diff expected -
wine zip/bin/cantrip.exe hooks fireball >listing
grep -q cantrip.shot.hit listing
wine zip/bin/cantrip.exe play fireball --out cast.wav --stats | grep -q '"peak_shots":1'
wine zip/bin/cantrip.exe --help | grep -cE '^  (play|view|gallery) ' | grep -qx 3
