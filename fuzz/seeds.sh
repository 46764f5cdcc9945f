# shellcheck shell=bash
# Lists the files from which a fuzz target starts.
seeds_of() {
    local released=tests/data/version-1
    case $1 in
    pdn) ls tests/data/pdn/* fuzz/seeds/pdn/* "$released/review.pdn" ;;
    table) ls tables/?m?K-v-0m1K.* "$released"/three-pieces/?m?K-v-0m1K.* ;;
    network) ls "$released/small.net" ;;
    book) ls "$released/small.book" ;;
    positions) ls fuzz/seeds/positions/* "$released"/*.positions ;;
    match_record) ls "$released/match.pdn" ;;
    *) ls "fuzz/seeds/$1"/* ;;
    esac
}
