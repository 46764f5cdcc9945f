#!/usr/bin/env bash
# Rebuilds the built-in opening book. An interrupted run resumes.
set -euo pipefail
cd "$(dirname "$0")/.."
mkdir -p training
"${SHASHKI:-shashki}" book build --output training/default.book --positions 100000 --nodes 250000
mv training/default.book books/default.book
