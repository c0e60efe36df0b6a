#!/usr/bin/env bash
# Runs the tests in the packaged crate, outside the checkout.
set -euo pipefail
cd "$(dirname "$0")/.."
export CARGO_TARGET_DIR=$PWD/target
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

cargo package --quiet --locked --no-verify --allow-dirty --target-dir "$work"
tar -xf "$work"/package/perftwise-*.crate -C "$work"
cd "$work"/perftwise-*/
cargo test --quiet
