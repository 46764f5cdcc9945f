#!/usr/bin/env bash
# The pages' types and format, and then the board and the report in headless Chromium.
set -euo pipefail
source .ci/lib.sh

command -v chromium >/dev/null || apt_install chromium
command -v npm >/dev/null || apt_install nodejs npm
cd tests/gui
npm ci --no-audit --no-fund
npm run check
node --test browser.test.js
