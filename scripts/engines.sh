#!/usr/bin/env bash
# Runs the page's main tests in Chromium, Firefox and WebKit, with no network but a loopback.
# For Debian 12, as root, with chromium, firefox-esr, webkit2gtk-driver, xvfb, xauth and iproute2.
#
#   scripts/engines.sh [PYTEST ARGUMENTS]
set -euo pipefail
cd "$(dirname "$0")/.."

export P2PCARDS_ENGINES=1
unshare --net sh -c 'ip link set lo up; exec "$@"' sh \
    xvfb-run --auto-servernum --server-args "-screen 0 1400x900x24" \
    .venv/bin/pytest -q tests/web/test_engines.py "$@"
