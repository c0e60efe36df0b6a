#!/usr/bin/env bash
# Formatting, clippy and rustdoc: each tier without those after it, and the other packages of the workspace.
set -euo pipefail
cd "$(dirname "$0")/.."
export CARGO_TARGET_DIR=$PWD/target
set -x

shellcheck .ci/run .ci/install .ci/*.sh
scripts=(.ci/clean_install.py .ci/course.py .ci/notices.py .ci/windows.py tests/course/generator.py)
scripts+=(benches/deep.py benches/profile/*.py benches/trace/speed.py)
scripts+=(benches/mutation/*.py benches/mutation/engines/*.py)
target/tools/python/bin/ruff check --quiet --no-cache --extend-select E,W,I,B,UP,SIM --line-length 120 "${scripts[@]}"
target/tools/python/bin/ruff format --quiet --no-cache --check --line-length 120 "${scripts[@]}"
target/tools/python/bin/mypy --strict --cache-dir target/tools/mypy-cache "${scripts[@]}"
gcc -std=c11 -fsyntax-only -Wall -Wextra -Werror -pedantic benches/trace/engine.c
modules=$PWD/target/tools/node/node_modules
javascript=(benches/mutation/*.mjs benches/mutation/engines/*.mjs)
NODE_PATH=$modules "$modules/.bin/eslint" --max-warnings 0 --config benches/mutation/eslint.config.cjs "${javascript[@]}"
"$modules/.bin/tsc" --checkJs --strict --noEmit --skipLibCheck --module nodenext --target es2022 \
  --typeRoots "$modules/@types" --types node "${javascript[@]}"
if command -v actionlint; then
  actionlint .github/workflows/*.yml
  # shellcheck disable=SC2016 # The backticks are Markdown's.
  sed -n '/^```yaml$/,/^```$/{//!p}' docs/install.md | actionlint -
else
  echo "SKIPPED: the workflows, because actionlint is not installed"
fi
.ci/notices.py | diff - THIRD-PARTY-NOTICES
cargo fmt --all --check
cargo check --quiet --locked
for features in "" serde internals workshop cli; do
  cargo clippy --quiet --locked --package perftwise --all-targets --no-default-features --features "$features" -- -D warnings
done
RUSTDOCFLAGS="-D warnings" cargo doc --quiet --locked --package perftwise --no-deps
# Nothing is linked, so naming a libFuzzer that is never opened saves compiling the real one.
export CUSTOM_LIBFUZZER_PATH=unused/libfuzzer.a
# The page's package is linted for WebAssembly, by `.ci/run`.
cargo clippy --quiet --locked --all-targets --workspace --exclude perftwise --exclude perftwise-web -- -D warnings
