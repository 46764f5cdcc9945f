#!/usr/bin/env bash
# Trains a network: scripts/train.sh FOLDER [GAMES:NODES:WIDTH:EPOCHS ...]
#
# Each argument after the folder is a generation. It plays with the last network, and trains a new one on its
# own games and those of the three generations before; with 0 epochs it only plays. The result is FOLDER/final.net.
# The first player is the built-in network, or the file in $PLAYER, or with PLAYER=blank a count of material.
# Running the script again resumes it, or extends it if more generations are listed.
set -euo pipefail
shashki=${SHASHKI:-shashki}
folder=${1:?usage: scripts/train.sh FOLDER [GAMES:NODES:WIDTH:EPOCHS ...]}
shift
(($#)) || set -- 760000:30:128:0 1554000:250:128:0 994000:150:128:3 1944000:150:128:2 3572000:150:128:10

tables=$folder/tables
"$shashki" tablebase generate --pieces "${TABLE_PIECES:-6}" --dir "$tables"

case ${PLAYER:-} in
    "") player=() ;;
    blank) player=(--blank) ;;
    *) player=(--eval-file "$PLAYER") ;;
esac
data=()
generation=0
for recipe in "$@"; do
    IFS=: read -r games nodes width epochs <<<"$recipe"
    network=$folder/generation$generation.net
    data=("$folder/games$generation" ${data[@]+"${data[@]:0:3}"})
    if [ ! -f "$network" ]; then
        "$shashki" train play ${player[@]+"${player[@]}"} --games "$games" --nodes "$nodes" \
            --seed $((100 + generation)) --tablebase-path "$tables" --output "${data[0]}"
        ((epochs == 0)) || "$shashki" train learn "${data[@]}" --width "$width" --epochs "$epochs" --output "$network"
    fi
    ((epochs == 0)) || player=(--eval-file "$network")
    generation=$((generation + 1))
done
[ -f "$network" ] || { echo "the last generation has no epochs, so there is no final network" >&2; exit 1; }
cp "$network" "$folder/final.net"
