#!/usr/bin/env bash
# The library for desktop GUIs, built for this machine and loaded as its hosts load it.
set -euo pipefail
cd bridge
cargo fmt --check
cargo clippy --locked --all-targets -- -D warnings
RUSTDOCFLAGS="-D warnings" cargo doc --locked --no-deps
cargo test --locked
