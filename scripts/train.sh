#!/usr/bin/env bash
# Trains a network from nothing: scripts/train.sh FOLDER [GAMES:NODES:WIDTH:EPOCHS ...]
#
# Each argument after the folder is a generation, which plays with the last one's network and learns
# from its own games and the two generations before. The result is FOLDER/final.net. Running the
# script again resumes it, or extends it if more generations are listed.
set -euo pipefail
shashki=${SHASHKI:-shashki}
folder=${1:?usage: scripts/train.sh FOLDER [GAMES:NODES:WIDTH:EPOCHS ...]}
shift
(($#)) || set -- 10000:600:128:12 20000:600:128:12 40000:800:128:10 60000:1000:128:14 110000:1000:128:10 \
    276000:1000:256:20

tables=$folder/tables
"$shashki" tablebase generate --pieces "${TABLE_PIECES:-5}" --dir "$tables"

player=(--blank)
data=()
generation=0
for recipe in "$@"; do
    IFS=: read -r games nodes width epochs <<<"$recipe"
    network=$folder/generation$generation.net
    data=("$folder/games$generation" ${data[@]+"${data[@]:0:2}"})
    if [ ! -f "$network" ]; then
        "$shashki" train play "${player[@]}" --games "$games" --nodes "$nodes" --seed $((100 + generation)) \
            --tablebase-path "$tables" --output "${data[0]}"
        "$shashki" train learn "${data[@]}" --width "$width" --epochs "$epochs" --output "$network"
    fi
    player=(--eval-file "$network")
    generation=$((generation + 1))
done
cp "$network" "$folder/final.net"
