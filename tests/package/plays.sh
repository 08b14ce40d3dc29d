#!/usr/bin/env bash
# Usage: plays.sh PREFIX
# The command under PREFIX casts a fireball into a picture, and cannot once the starter library
# beside it is taken away: so that is the one that it read.
set -euo pipefail
assets=$1/share/cantrip/assets

"$1/bin/cantrip" play fireball --size 160x90 --at 1000 --out fireball.png --log fireball.log
grep -q '"event": *"hit"' fireball.log
[ -s fireball.png ]
rm fireball.{png,log}

mv "$assets" "$assets.away"
status=0
"$1/bin/cantrip" play fireball --stats >/dev/null 2>&1 || status=$?
mv "$assets.away" "$assets"
[ $status = 1 ] || { echo "$1/bin/cantrip did not miss its starter library." >&2; exit 1; }
