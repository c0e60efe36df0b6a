#!/usr/bin/env bash
# Holds the library's public API against that of the last release.
set -euo pipefail
cd "$(dirname "$0")/.."
release=db1a55d
export CARGO_TARGET_DIR=$PWD/target/api

describe() { # the folder of a crate, the name of the description
  # Rustdoc's JSON is unstable, so one toolchain describes both sides.
  RUSTC_BOOTSTRAP=1 cargo rustdoc --quiet --locked --manifest-path "$1/Cargo.toml" --package perftwise --lib \
    --no-default-features -- -Z unstable-options --output-format json
  mv "$CARGO_TARGET_DIR/doc/perftwise.json" "$CARGO_TARGET_DIR/$2.json"
}

mkdir -p "target/api/$release"
git archive "$release" | tar -x -C "target/api/$release"
describe "target/api/$release" released
describe . present
cargo run --quiet --locked --package perftwise-api -- target/api/{released,present}.json
