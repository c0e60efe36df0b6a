#!/usr/bin/env bash
# Formatting, clippy and rustdoc: each tier without those after it, and the packages beside the crate.
set -euo pipefail
cd "$(dirname "$0")/.."
export CARGO_TARGET_DIR=$PWD/target
set -x

shellcheck .ci/run .ci/install .ci/*.sh
cargo fmt --check
cargo check --quiet --locked
for features in "" internals workshop cli; do
  cargo clippy --quiet --locked --all-targets --no-default-features --features "$features" -- -D warnings
done
RUSTDOCFLAGS="-D warnings" cargo doc --quiet --locked --no-deps
# Nothing is linked, so naming a libFuzzer that is never opened saves compiling the real one.
export CUSTOM_LIBFUZZER_PATH=unused/libfuzzer.a
for package in fuzz benches/micro .ci/api .ci/docs; do
  cargo fmt --check --manifest-path $package/Cargo.toml
  cargo clippy --quiet --locked --all-targets --manifest-path $package/Cargo.toml -- -D warnings
done
