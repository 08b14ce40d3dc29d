#!/usr/bin/env bash
# Fetches the tree from a git URL with FetchContent. By default that builds the core and looks for
# no other package. With the command switched on it installs one that plays, the clone gone.
set -euo pipefail
cd "$(dirname "$0")/../.."
root=$PWD
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# A repository of the files as they are now, committed or not.
repository=(git --git-dir "$scratch/cantrip.git")
"${repository[@]}" init --quiet --bare --initial-branch main
"${repository[@]}" --work-tree . add --all
"${repository[@]}" --work-tree . -c user.name=test -c user.email= commit --quiet --no-verify \
    --no-gpg-sign --message test

cp -r tests/package/fetched "$scratch/project"
cp examples/custom_motion.c "$scratch/project/game.c"
cd "$scratch"

cmake -S project -B build -G Ninja -DURL="file://$scratch/cantrip.git" \
    --trace-expand --trace-redirect=trace >/dev/null
grep -q 'cantrip-src/cmake/Core.cmake' trace
if grep -E 'cantrip-src/.*: +(find_[a-z]+|pkg_check_modules)\(' trace; then
    echo "The core alone must look for nothing." >&2
    exit 1
fi
cmake --build build >/dev/null
build/game >/dev/null
echo "The core builds alone"

cmake build -DCANTRIP_{ASSETS,BACKENDS,CLI,INSTALL}=ON -DCANTRIP_VIEWER=OFF >/dev/null
cmake --build build >/dev/null
cmake --install build --prefix "$scratch/prefix" >/dev/null
rm -rf build cantrip.git
"$root/tests/package/plays.sh" prefix
echo "The installed command plays"
