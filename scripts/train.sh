#!/usr/bin/env bash
# Trains a network: scripts/train.sh FOLDER [GAMES:NODES:WIDTH:EPOCHS[:RATE] ...]
#
# Each argument after the folder is a generation. It plays with the last network, and trains that further on its
# own games and those of the three generations before; with 0 epochs it only plays. The result is FOLDER/final.net.
# The first network is this checkout's, or the file in $PLAYER, or with PLAYER=blank a count of material.
# Running the script again resumes it, or extends it if more generations are listed.
set -euo pipefail
shashki=${SHASHKI:-shashki}
folder=${1:?usage: scripts/train.sh FOLDER [GAMES:NODES:WIDTH:EPOCHS[:RATE] ...]}
shift
(($#)) || set -- 1600000:200:128:4:0.0007

tables=$folder/tables
"$shashki" tablebase generate --pieces "${TABLE_PIECES:-6}" --dir "$tables"

last=${PLAYER:-$(dirname "$0")/../networks/default.net}
data=()
generation=0
for recipe in "$@"; do
    IFS=: read -r games nodes width epochs rate <<<"$recipe"
    network=$folder/generation$generation.net
    data=("$folder/games$generation" ${data[@]+"${data[@]:0:3}"})
    player=(--eval-file "$last")
    lessons=(--width "$width" --epochs "$epochs" ${rate:+--rate "$rate"})
    if [ "$last" = blank ]; then player=(--blank); else lessons+=(--from "$last"); fi
    if [ ! -f "$network" ]; then
        "$shashki" train play "${player[@]}" --games "$games" --nodes "$nodes" \
            --seed $((100 + generation)) --tablebase-path "$tables" --output "${data[0]}"
        ((epochs == 0)) || "$shashki" train learn "${data[@]}" "${lessons[@]}" --output "$network"
    fi
    ((epochs == 0)) || last=$network
    generation=$((generation + 1))
done
[ -f "$network" ] || { echo "the last generation has no epochs, so there is no final network" >&2; exit 1; }
cp "$network" "$folder/final.net"
