#!/usr/bin/env bash
# Usage: fetch-sources.sh FOLDER PACKAGE...
# Unpacks Debian source packages into FOLDER/PACKAGE, for cross builds. It asks the archive that the
# system already uses, through an apt state of its own, so it needs no deb-src line and no root.
set -euo pipefail

mkdir -p "$1"
cd "$1"
shift
missing=()
for package in "$@"; do [ -d "$package" ] || missing+=("$package"); done
[ ${#missing[@]} -gt 0 ] || exit 0

state=$PWD/apt
rm -rf "$state"
mkdir -p "$state"/{sources,lists/partial,cache,downloads}
suite=$(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release)
list='' parts=''
eval "$(apt-config shell list Dir::Etc::SourceList/f parts Dir::Etc::SourceParts/d)"

# The system's entries for the release itself, in either of apt's two formats, as source entries.
shopt -s nullglob
for file in "$list" "$parts"*.list; do
    [ ! -f "$file" ] || sed -nE "s/^deb( .* ${suite}) +(.* )?main( .*)?\$/deb-src\\1 main/p" "$file"
done >"$state/sources/system.list"
for file in "$parts"*.sources; do
    awk -v RS= -v ORS='\n\n' -v suite="$suite" '
        $0 ~ "(^|\n)Suites:([^\n]* )?" suite "( |\n|$)" && /(^|\n)Components:[^\n]*main/ {
            sub(/Types:[^\n]*/, "Types: deb-src")
            sub(/Suites:[^\n]*/, "Suites: " suite)
            sub(/Components:[^\n]*/, "Components: main")
            print
        }' "$file"
done >"$state/sources/system.sources"

apt=(apt-get -qq -o Dir::Etc::SourceList=/dev/null -o "Dir::Etc::SourceParts=$state/sources"
    -o "Dir::State::Lists=$state/lists" -o "Dir::Cache=$state/cache"
    -o "APT::Sandbox::User=$(id -un)" -o Acquire::Retries=3)
echo "Fetching these Debian source packages: ${missing[*]}" >&2
"${apt[@]}" update
(cd "$state/downloads" && "${apt[@]}" source --download-only "${missing[@]}" >/dev/null)
for package in "${missing[@]}"; do
    dpkg-source -q --no-check --no-copy -x "$state/downloads/${package}"_*.dsc "$state/$package"
    mv "$state/$package" "$package"
done
rm -rf "$state"
