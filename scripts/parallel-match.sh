#!/usr/bin/env bash
# Plays a match in shards with GNU parallel, and prints the merged report. Run again, it resumes.
#
#     scripts/parallel-match.sh SHARDS FOLDER "COMMAND A" "COMMAND B" [MATCH OPTION...]
#
# Each shard plays one game at a time and writes FOLDER/shard-N.pdn. To use other machines that
# share this folder, give parallel its options: PARALLEL="--sshlogin one,two --workdir .".
set -euo pipefail

if (($# < 4)) || [[ ! $1 =~ ^[1-9][0-9]*$ ]]; then
    echo "usage: $0 SHARDS FOLDER \"COMMAND A\" \"COMMAND B\" [MATCH OPTION...]" >&2
    exit 2
fi
shashki=${SHASHKI:-shashki}
shards=$1
folder=$2
shift 2

mkdir -p -- "$folder"
files=()
for ((shard = 1; shard <= shards; shard++)); do
    files+=("$folder/shard-$shard.pdn")
done

# Whole commands go to parallel as input, so it finds no replacement strings in the arguments.
for ((shard = 1; shard <= shards; shard++)); do
    printf '%q ' "$shashki" match "$@" --concurrency 1 --shard "$shard/$shards" --pdn "${files[shard - 1]}" --resume
    echo '>/dev/null'
done | PARALLEL_SHELL=bash parallel --halt now,fail=1 --tagstring 'shard {#}:' --line-buffer

"$shashki" merge -- "${files[@]}"
