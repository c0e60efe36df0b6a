#!/usr/bin/env bash
# Runs jobs under GNU parallel, with the lines of docs/deep-runs.md.
set -euo pipefail
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export PARALLEL_HOME="$work/settings"
mkdir "$PARALLEL_HOME" "$work/host"
cd "$work"

expect_total() {
  total=$(perftwise job merge "$1" --quiet)
  [ "$total" = 3195901860 ] || { echo "$2: the total is $total" >&2; exit 1; } # OEIS A048987
  echo "$2: $total"
}

job="$work/it's a \"job\" \$HOME"
perftwise job plan 7 --dir "$job" --units 20 --quiet >/dev/null
parallel -j2 -q perftwise job run "$job" --shard {}/6 --threads 1 --quiet ::: {0..5} >/dev/null
expect_total "$job" "one file system"

# In place of ssh, this runs the command in another folder, so files get there only by transfer.
# It starts from a login's environment: GNU parallel silently runs nothing on a host with no $SHELL.
cat >other-host <<EOF
#!/bin/sh
while [ "\$1" != other ]; do shift; done
shift
[ "\$1" = -- ] && shift
cd "$work/host" && exec env -i HOME="$work/host" PATH="\$PATH" SHELL=/bin/sh sh -c "\$*"
EOF
chmod +x other-host
perftwise job plan 7 --dir deep --units 6 --quiet >/dev/null
parallel -j1 --ssh "$work/other-host" -S 1/other \
  --basefile deep/job.txt --transferfile deep/units/{}.txt --return deep/results/{}.txt \
  perftwise job run deep --unit {} --quiet ::: {0..5} >/dev/null
test -f host/deep/results/5.txt
expect_total deep "no shared file system"
