#!/usr/bin/env bash
# Proves a position in shards with GNU parallel, and writes FOLDER/whole.proof. Run again, it resumes.
#
#     scripts/parallel-solve.sh SHARDS FOLDER [SOLVE OPTION...]
#
# Each shard has one thread unless told otherwise, and keeps its work in FOLDER/shard-N.work. To use other machines that
# share this folder, give parallel its options: PARALLEL="--sshlogin one,two --workdir .".
set -euo pipefail

if (($# < 2)) || [[ ! $1 =~ ^[1-9][0-9]*$ ]]; then
    echo "usage: $0 SHARDS FOLDER [SOLVE OPTION...]" >&2
    exit 2
fi
shashki=${SHASHKI:-shashki}
shards=$1
folder=$2
shift 2

mkdir -p -- "$folder"
files=()
for ((shard = 1; shard <= shards; shard++)); do
    files+=("$folder/shard-$shard.work")
done

# Whole commands go to parallel as input, so it finds no replacement strings in the arguments.
for ((shard = 1; shard <= shards; shard++)); do
    printf '%q ' "$shashki" solve --threads 1 "$@" --shard "$shard/$shards" --work "${files[shard - 1]}"
    echo '>&2'
done | PARALLEL_SHELL=bash parallel --halt now,fail=1 --tagstring 'shard {#}:' --line-buffer

"$shashki" solve "$@" --proof "$folder/whole.proof" --overwrite --merge "${files[@]}"
