#!/usr/bin/env bash
# Builds release archives in dist/ and prints their paths.
#
#     scripts/release.sh [TARGET...]
#
# The default targets are this machine's and Windows. For Windows, install mingw-w64 and zip, and run
# `rustup target add x86_64-pc-windows-gnu i686-pc-windows-gnu`.
set -euo pipefail
cd "$(dirname "$0")/.."

host=$(rustc --print host-tuple)
version=$(cargo pkgid | sed 's/.*[#@]//')

# Builds the crate in FOLDER for TARGET, and prints the folder of the results.
build() {
    local folder=$1 target=$2
    local options=(--locked --release --manifest-path "$folder/Cargo.toml" --target-dir "$folder/target")
    if [ "$target" = "$host" ]; then
        cargo build "${options[@]}" && echo "$folder/target/release"
    else
        cargo build "${options[@]}" --target "$target" && echo "$folder/target/$target/release"
    fi
}

# Copies the DLLs for 64-bit and 32-bit hosts into FOLDER.
add_bridges() {
    local folder=$1 target=$2 built
    built=$(build bridge "$target")
    cp "$built/shashki_bridge.dll" "$folder/shashki64.dll"
    built=$(build bridge "i686-${target#*-}")
    cp "$built/shashki_bridge.dll" "$folder/shashki32.dll"
}

make_archive() {
    local target=$1 built
    local name="shashki-$version-$target"
    local folder="dist/$name"
    built=$(build . "$target")
    rm -rf "$folder" "$folder.zip"
    mkdir -p "$folder"
    cp LICENSE "$folder/LICENSE.txt"
    cp docs/install.html "$folder/shashki.html"
    if [[ $target == *windows* ]]; then
        cp "$built/shashki.exe" "$folder"
        add_bridges "$folder" "$target"
        (cd dist && zip -qr "$name.zip" "$name")
        echo "$folder.zip"
    else
        cp "$built/shashki" "$folder"
        tar -czf "$folder.tar.gz" -C dist "$name"
        echo "$folder.tar.gz"
    fi
    rm -r "$folder"
}

(($#)) || set -- "$host" x86_64-pc-windows-gnu
for target in "$@"; do
    make_archive "$target"
done
