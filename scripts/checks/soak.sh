#!/usr/bin/env bash
# Runs a million steps of actors, casts, reloads and addons coming and going; memory must stay flat.
set -euo pipefail
cd "$(dirname "$0")/../.."

cmake --build build --target test-soak-churn
CANTRIP_SOAK_STEPS=1000000 build/tests/test-soak-churn
