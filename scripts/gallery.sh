#!/usr/bin/env bash
# Films the starter skills into docs/gallery/. With names as arguments, only those.
set -euo pipefail
cd "$(dirname "$0")/.."

# A skill, the milliseconds at which its picture starts and ends, and options for `play`.
SHOTS=(
    "fireball         400 2800 --to 0,0,6"
    "meteor           500 2900 --to 0,0,5"
    "frost_lance      500 2800 --to 0,0,6"
    "chain_lightning  400 1800 --to 0,0,3.2 --to -2.5,0,6 --to 1.5,0,7.5"
    "ball_lightning   500 2300 --to 0,0,6"
    "thunderstrike    500 2500 --to 0,0,4.5"
    "heal             500 2500 --to 0,0,3"
    "guardian         500 2800 --to 0,0,3"
    "venom_bomb       500 3000 --to 0,0,6"
    "arrow_volley     400 2000 --to 0,0,7"
    "arcane_missiles  500 2200 --to 0,0,7 --camera 5.5,4.5,-1"
    "starfall         600 2700 --to 0,0,4"
    "void_spiral      500 2700 --to 0,0,6"
    "life_drain       500 2500 --to 0,0,5"
    "wind_blades      500 2700 --to 0,0,6 --camera 6,4,0"
    "fireflies        700 3200 --to 0,0,4"
    "piercing_bolt    500 1500 --to 0,0,3.5 --to 0,0,5.2 --to 0,0,6.9"
    "grenade          500 3700 --to 0,0,5.5"
    "beam             500 2000 --to 0,0,5.5"
    "poison_cloud     500 2800 --to 0,0,4.5 --to 1.5,0,5.5"
    "boomerang        500 2900 --to 0,0,6"
    "seeker           500 2300 --to 0,0,6 --aim 3,6,1"
    "shotgun          500 1500 --to 0,0,5 --to 1,0,6 --camera 5,5,-1"
    "charged_shot     100 2200 --to 0,0,5.5"
    "cleave           400 1300 --to 0,0,2.4 --to 1.7,0,1.8 --to -1.6,0,2 --camera 4,5,-2"
)
# Few frames and colours, and no dither, keep each picture near 200 KB.
SHRINK="fps=15,scale=288:-1:flags=area,hqdn3d=2:2:5:5,split[a][b];[a]palettegen=max_colors=96[p];\
[b][p]paletteuse=dither=none:diff_mode=rectangle"

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
mkdir -p docs/gallery

for name in "$@"; do
    [[ " ${SHOTS[*]%% *} " == *" $name "* ]] || { echo "no shot is named $name" >&2; exit 2; }
done
for shot in "${SHOTS[@]}"; do
    read -r -a words <<<"$shot"
    name=${words[0]}
    [[ $# -eq 0 || " $* " == *" $name "* ]] || continue
    build/cantrip play "$name" --time "${words[2]}" "${words[@]:3}" --fps 30 --size 576x324 \
        --out "$scratch/film.mp4"
    ffmpeg -v error -nostdin -y -ss "${words[1]}ms" -i "$scratch/film.mp4" \
        -filter_complex "$SHRINK" "$scratch/$name.gif"
    mv "$scratch/$name.gif" docs/gallery/
    echo "docs/gallery/$name.gif"
done
