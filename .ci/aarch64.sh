#!/usr/bin/env bash
# Builds for aarch64, and checks the NEON kernel under emulation. It needs a Rust with that target,
# and Debian's gcc-aarch64-linux-gnu, libc6-dev-arm64-cross and qemu-user.
set -euo pipefail
cd "$(dirname "$0")/.."
export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc
export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER="qemu-aarch64 -L /usr/aarch64-linux-gnu"
cargo run --locked --release --target aarch64-unknown-linux-gnu -- suite --kernel neon
cargo test --locked --package perftwise --target aarch64-unknown-linux-gnu --no-default-features --features internals \
  --test all -- generators:: statistics:: frontier:: cut::
