#!/usr/bin/env bash
# Runs the tests on a real Windows Python under Wine, and then tables of Windows, Linux and a
# browser, one of them with the Windows app.
# For Debian 12 on x86-64, as root, with micromamba. Wine never sees a real network.
#
#   scripts/wine.sh [PYTEST ARGUMENTS]    with arguments, only those tests, and no table
#   scripts/wine.sh tables                only the tables
#
# The first run makes WINE_DIR, by default .wine in the checkout. Remove it when dependencies change.
set -euo pipefail
cd "$(dirname "$0")/.."

dir=${WINE_DIR:-$PWD/.wine}
site=$dir/python/Lib/site-packages
export WINEPREFIX="$dir/prefix" WINEDEBUG=-all LANG=C.UTF-8
export WINEDLLOVERRIDES="mscoree,mshtml=;winedbg.exe=d" # no Mono, Gecko or debugger prompts
export WINEPATH="Z:$dir/python/Library/bin"             # conda keeps SQLite and OpenSSL there

# Wine's server opens the sockets, so it must end with the namespace that it started in.
# shellcheck disable=SC2016
wine_then_stop='wine "$@"; status=$?; wineserver -k; wineserver -w; exit $status'
offline() {
    unshare --net sh -c "ip link set lo up; $wine_then_stop" wine "$@" </dev/null 2>&1 |
        cat # Python does not start under Wine if its output is a file
}

build() {
    rm -rf "$dir"
    apt-get install --yes --no-install-recommends wine wine64 binutils iproute2
    micromamba create --quiet --yes --prefix "$dir/python" --platform win-64 -c conda-forge python=3.12
    python3 -m venv "$dir/uv"
    "$dir/uv/bin/pip" install --quiet uv
    "$dir/uv/bin/uv" pip install --quiet --target "$site" --python-platform windows \
        --python-version 3.12 --only-binary :all: --requirements pyproject.toml --extra test --extra app
    offline winecfg -v win10

    # Wine 8 has five gaps. None changes p2pcards, and real Windows has none of them.
    # Its WMI aborts platform.system(), which does without the module if it is missing.
    rm "$dir/python/DLLs/_wmi.pyd"
    # It lacks ProcessPrng, which every Rust extension imports.
    printf 'LIBRARY bcryptprimitives.dll\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n' >"$dir/prng.def"
    ld -m i386pep --shared -e 0 -o "$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll" "$dir/prng.def"
    # It lacks CopyFile2, which shutil uses if it seems to be there.
    sed -i 's/hasattr(_winapi, "CopyFile2")/False/' "$dir/python/Lib/shutil.py"
    # It lacks the ioctl with which trio looks for layered socket providers.
    sed -i 's/which=WSAIoctls.SIO_BSP_HANDLE_SELECT/which=WSAIoctls.SIO_BASE_HANDLE/' "$site/trio/_core/_io_windows.py"
    # Its console accepts VT mode and then prints the escapes.
    sed -i 's/return result == 1/return False/' "$site/prompt_toolkit/output/windows10.py" "$site/prompt_toolkit/input/win32.py"
    touch "$dir/built"
}

[ -e "$dir/built" ] || build
"$dir/uv/bin/uv" pip install --quiet --target "$site" --python "$dir/uv" --no-deps --reinstall .

play_tables() {
    offline "$dir/python/python.exe" scripts/app/build.py
    # One at a time, since they would share Wine's server, and with it one namespace.
    P2PCARDS_LAN_TESTS=1 P2PCARDS_WINE="$dir/python/python.exe" \
        python3 scripts/run.py test -n 0 tests/lan/test_windows.py
}

if [ "$*" = tables ]; then
    play_tables
elif [ $# -gt 0 ]; then
    offline "$dir/python/python.exe" -m pytest -q "$@"
else
    offline "$dir/python/python.exe" -m pytest -q -n 2 --dist worksteal
    play_tables
fi
