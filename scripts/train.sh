#!/usr/bin/env bash
# Trains a network: scripts/train.sh FOLDER [GAMES:NODES:WIDTH:EPOCHS[:RATE] ...]
#
# Each argument after the folder is a generation. It plays with the last network, and trains that further on its
# own games and those of the three generations before. The result is FOLDER/final.net. An empty width stays as it is,
# and with 0 epochs a generation only plays for later ones.
# Running the script again resumes it, or extends it if more generations are listed.
#
#   PLAYER        The first network, or `blank` for a count of material [default: this checkout's]
#   SHASHKI       The program [default: shashki]
#   TABLE_PIECES  The size of the tables that are built in FOLDER/tables [default: 6, which takes 430 MB]
set -euo pipefail
shashki=${SHASHKI:-shashki}
recipe_form='^[1-9][0-9]*:[1-9][0-9]*:[0-9]*:(0|[1-9][0-9]*)(:[0-9]*\.?[0-9]+(e-[0-9]+)?)?$'

fail() {
    echo "train.sh: $*" >&2
    exit 1
}

# A copy that is cut off must not pass for a network.
copy() {
    cp "$1" "$2.part"
    mv -f "$2.part" "$2"
}

folder=${1:-}
[[ $folder && $folder != -* && ! $folder =~ $recipe_form ]] ||
    fail "usage: scripts/train.sh FOLDER [GAMES:NODES:WIDTH:EPOCHS[:RATE] ...]"
shift
(($#)) || set -- 1600000:200::4:0.0007
for ((generation = 0; generation < $#; generation++)); do
    recipe=${*:generation+1:1}
    made=$folder/generation$generation
    [[ $recipe =~ $recipe_form ]] || fail "'$recipe' is not GAMES:NODES:WIDTH:EPOCHS[:RATE], such as 100000:200:128:4:0.001"
    [ ! -f "$made.net" ] || grep -qsxF "${*:1:generation+1}" "$made.recipe" ||
        fail "$made.net was made by other generations; list those in $made.recipe first, or use a new folder"
done
IFS=: read -r _ _ _ epochs _ <<<"$recipe"
((epochs)) || fail "the last generation has no epochs, so there would be no final network"

# The folder keeps its first network, as the original may be replaced by the result. An empty file stands for `blank`.
start=$folder/start.net
first=${PLAYER:-$(dirname "$(realpath "$0")")/../networks/default.net}
[ "$first" != blank ] || first=/dev/null
if [ ! -f "$start" ]; then
    [ "$first" = /dev/null ] || "$shashki" analyse --depth 1 --eval-file "$first" >/dev/null
    mkdir -p "$folder"
    copy "$first" "$start"
elif [ "${PLAYER:-}" ] && ! cmp -s "$first" "$start"; then
    fail "$folder was started from another network than $PLAYER; unset PLAYER to go on, or use a new folder"
fi

tables=$folder/tables
"$shashki" tablebase generate --pieces "${TABLE_PIECES:-6}" --dir "$tables"

last=$start
data=()
generation=0
for recipe in "$@"; do
    IFS=: read -r games nodes width epochs rate <<<"$recipe"
    network=$folder/generation$generation.net
    data=("$folder/games$generation" ${data[@]+"${data[@]:0:3}"})
    player=(--blank)
    lessons=(--epochs "$epochs" ${width:+--width "$width"} ${rate:+--rate "$rate"})
    if [ -s "$last" ]; then
        player=(--eval-file "$last")
        lessons+=(--from "$last")
    fi
    if [ ! -f "$network" ]; then
        "$shashki" train play "${player[@]}" --games "$games" --nodes "$nodes" \
            --seed $((100 + generation)) --tablebase-path "$tables" --output "${data[0]}"
        echo "${*:1:generation+1}" >"$folder/generation$generation.recipe"
        ((epochs == 0)) || "$shashki" train learn "${data[@]}" "${lessons[@]}" --output "$network"
    fi
    ((epochs == 0)) || last=$network
    generation=$((generation + 1))
done

final=$folder/final.net
is_kept() {
    for kept in "$start" "$folder"/generation*.net; do
        ! cmp -s "$kept" "$final" || return 0
    done
    return 1
}
[ ! -e "$final" ] || is_kept || fail "$final is not from this folder's generations, so it stays; the result is $network"
copy "$network" "$final"
