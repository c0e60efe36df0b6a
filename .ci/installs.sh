#!/usr/bin/env bash
# Installs from the packaged crate, from git and from wheels, outside the checkout, and runs the suites.
set -euo pipefail
cd "$(dirname "$0")/.."
checkout=$PWD
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

cargo package --package perftwise --quiet --locked --no-verify --target-dir "$work"
cd "$work"
tar -xf package/perftwise-*.crate
cargo install --quiet --target-dir build --root from-crate --path perftwise-*/
cargo install --quiet --target-dir build --root from-git --locked --git "file://$checkout" perftwise
for root in from-crate from-git; do
  "$root/bin/perftwise" suite | tail -n 3
done

python3 -m venv python
CARGO_TARGET_DIR=$work/build python/bin/pip wheel --quiet "$checkout" --wheel-dir dist
python3 "$checkout/.ci/clean_install.py" dist

if [ "$(uname)" = Linux ]; then
  python/bin/pip install --quiet "maturin[zig]"
  (cd "$checkout" && PATH=$work/python/bin:$PATH CARGO_TARGET_DIR=$work/build \
    maturin build --profile lto --zig --compatibility manylinux2014 --out "$work/portable")
  python3 "$checkout/.ci/clean_install.py" portable
fi
