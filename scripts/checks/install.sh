#!/usr/bin/env bash
# Installs the build into a scratch folder, and uses it from outside: builds the addon template with
# its one command and runs it, then builds the career example on libcantrip-hooks alone.
set -euo pipefail
cd "$(dirname "$0")/../.."
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
prefix="$scratch/a prefix"

cmake --install build --prefix "$prefix" >/dev/null
cp -r "$prefix/share/cantrip/addon_template" "$scratch/mine"
make -s -C "$scratch/mine" PREFIX="$prefix" >/dev/null
"$prefix/bin/cantrip" hooks fireball --addons "$scratch/mine/build/addons" >"$scratch/listing"
grep 'before  me.my_addon: 2 calls' "$scratch/listing"

cp -r examples/career "$scratch/career"
cat >"$scratch/career/CMakeLists.txt" <<'END'
cmake_minimum_required(VERSION 3.21)
project(career C CXX)
find_package(cantrip REQUIRED COMPONENTS hooks)
add_executable(career game.cpp)
set_target_properties(career PROPERTIES CXX_STANDARD 17)
target_link_libraries(career PRIVATE cantrip::hooks)
END
cmake -S "$scratch/career" -B "$scratch/career/build" -DCMAKE_PREFIX_PATH="$prefix" >/dev/null
cmake --build "$scratch/career/build" >/dev/null
"$scratch/career/build/career" build/examples/career/addons "$scratch" >"$scratch/story"
grep 'Aurora: aurora_2017.png' "$scratch/story"
