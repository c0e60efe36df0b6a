#!/usr/bin/env bash
# Builds for Windows, and runs `windows.py` and the tests under wine. It is for Debian.
set -euo pipefail
cd "$(dirname "$0")/.."
target=x86_64-pc-windows-gnu
tools=$PWD/target/tools/windows

if ! command -v wine || ! command -v x86_64-w64-mingw32-gcc; then
  as_root=()
  ((EUID == 0)) || as_root=(sudo)
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" apt-get install -qq --no-install-recommends wine wine64 gcc-mingw-w64-x86-64
fi
# The standard library comes from rustup, or is built from conda-forge's copy of its source.
flags=(--locked --package perftwise --target "$target")
if command -v micromamba; then
  [ -x "$tools/bin/cargo" ] ||
    micromamba create --quiet --yes --prefix "$tools" --channel conda-forge rust=1.96.0 rust-src=1.96.0
  export PATH=$tools/bin:$PATH RUSTC_BOOTSTRAP=1
  flags+=("-Zbuild-std=std,panic_abort")
else
  rustup target add "$target"
fi

export WINEPREFIX=$PWD/target/wine WINEDEBUG=-all CARGO_TARGET_X86_64_PC_WINDOWS_GNU_RUNNER=wine
trap 'wineserver --kill' EXIT
wine wineboot --init
# Wine 8 lacks the library that Rust takes random numbers from. This one forwards to an older one.
stand_in=$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll
if [ ! -e "$stand_in" ]; then
  echo 'EXPORTS ProcessPrng = advapi32.SystemFunction036' >target/stand-in.def
  x86_64-w64-mingw32-gcc -shared -o "$stand_in" target/stand-in.def
fi

cargo build "${flags[@]}" --release --bins --example mock-engine
# Linux places the heap at random, and so now and then on an address that wine needs to start a program.
setarch --addr-no-randomize python3 .ci/windows.py "target/$target/release"
setarch --addr-no-randomize cargo test "${flags[@]}" --lib
# Under wine each line through a pipe costs processor time, so the usual ten tests at once starve each other.
setarch --addr-no-randomize cargo test "${flags[@]}" --no-fail-fast -- --include-ignored --test-threads 4
