#!/usr/bin/env bash
# Runs each script in checks/. Meanwhile clang-tidy takes the processor time that they leave idle.
set -euo pipefail
cd "$(dirname "$0")/.."

nice -n 19 scripts/tidy.sh >build/tidy.log 2>&1 &
tidy=$!
trap 'kill "$tidy" 2>/dev/null || true' EXIT

for check in scripts/checks/*.sh; do
    echo "== $check, at $SECONDS s"
    "$check"
done

echo "== scripts/tidy.sh, at $SECONDS s"
status=0
wait "$tidy" || status=$?
trap - EXIT
cat build/tidy.log
exit "$status"
