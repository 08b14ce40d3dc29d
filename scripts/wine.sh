# shellcheck shell=bash
# Source it from the top folder. It starts Wine in the background, until the script ends; call
# wait_for_wine before running a program.

export WINEPREFIX=$PWD/build-windows/wine
export WINEPATH="$PWD/build-windows/prefix/bin;$PWD/build-windows/shared"
export WINEDEBUG=-all LC_ALL=C.UTF-8
# No window, no offer to download .NET or a browser, and no debugger waiting on a crashed test.
export WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe,winedbg.exe=d'
unset DISPLAY WAYLAND_DISPLAY

# The server stays up between tests; otherwise each would wait for Wine to start.
mkdir -p "$WINEPREFIX"
wineserver --persistent >/dev/null 2>&1 || true
trap 'wineserver --kill || true' EXIT
wineboot >/dev/null 2>&1 &
boot=$!

wait_for_wine() {
    wait "$boot" || { echo "Wine did not start; run wineboot to see why." >&2; exit 1; }
}
