#!/usr/bin/env bash
# Usage: [RELEASE=CODENAME] fetch-sources.sh FOLDER PACKAGE...
# Unpacks Debian source packages into FOLDER/PACKAGE, by default those of the system's release. It
# asks the archive that the system already uses, through an apt state of its own, so it needs no
# deb-src line and no root.
set -euo pipefail

mkdir -p "$1"
cd "$1"
shift
missing=()
for package in "$@"; do [ -d "$package" ] || missing+=("$package"); done
[ ${#missing[@]} -gt 0 ] || exit 0

fail() {
    echo "Cannot fetch the Debian source packages ${missing[*]}: $1." >&2
    echo "To do without apt, unpack each into a folder of its name under $PWD." >&2
    exit 1
}
command -v dpkg-source >/dev/null || fail "this needs Debian, with dpkg-dev installed"

state=$PWD/apt
rm -rf "$state"
mkdir -p "$state"/{sources,lists/partial,cache,downloads}
suite=$(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release)
release=${RELEASE:-$suite}
list='' parts=''
eval "$(apt-config shell list Dir::Etc::SourceList/f parts Dir::Etc::SourceParts/d)"

# The system's entries for the release itself, in either of apt's two formats, as source entries.
shopt -s nullglob
for file in "$list" "$parts"*.list; do
    [ -f "$file" ] || continue
    sed -nE "/cdrom:/d; s/^deb(\\s.*\\s)${suite}\\s+(.*\\s)?main(\\s.*)?\$/deb-src\\1$release main/p" \
        "$file"
done >"$state/sources/system.list"
for file in "$parts"*.sources; do
    awk -v RS= -v ORS='\n\n' -v suite="$suite" -v release="$release" '
        $0 ~ "(^|\n)Suites:([^\n]* )?" suite "( |\n|$)" && /(^|\n)Components:[^\n]*main/ {
            sub(/Types:[^\n]*/, "Types: deb-src")
            sub(/Suites:[^\n]*/, "Suites: " release)
            sub(/Components:[^\n]*/, "Components: main")
            print
        }' "$file"
done >"$state/sources/system.sources"
grep -qs . "$state"/sources/* || fail "apt has no entry for \"$suite main\""

apt=(apt-get -qq -o Dir::Etc::SourceList=/dev/null -o "Dir::Etc::SourceParts=$state/sources"
    -o "Dir::State::Lists=$state/lists" -o "Dir::Cache=$state/cache"
    -o "APT::Sandbox::User=$(id -un)" -o Acquire::Retries=3)
echo "Fetching these Debian source packages: ${missing[*]}" >&2
"${apt[@]}" update || true # an archive that fails may not be the one that is needed
(cd "$state/downloads" && "${apt[@]}" source --download-only "${missing[@]}" >/dev/null) ||
    fail "apt's archives did not deliver them"
for package in "${missing[@]}"; do
    dpkg-source -q --no-check --no-copy -x "$state/downloads/${package}"_*.dsc "$state/$package"
    mv "$state/$package" "$package"
done
rm -rf "$state"
