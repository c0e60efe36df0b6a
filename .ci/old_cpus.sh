#!/usr/bin/env bash
# Runs the one x86-64 binary on emulated CPUs that lack its faster instructions.
set -euo pipefail
if [ "$(uname -m)" != x86_64 ]; then
  echo "SKIPPED: old x86-64 CPUs, because this is not an x86-64 build"
  exit
fi

check() { # CPU, its best kernel, a kernel that it lacks
  local run=(qemu-x86_64 -cpu "$1" "$(command -v perftwise)") status=0
  "${run[@]}" suite --max-nodes 3e6 2>/dev/null | grep "$2 kernel"
  for flags in "--method make" "--method bulk --hash 16" --stats --unique; do
    # shellcheck disable=SC2086 # Each holds several words.
    "${run[@]}" perft 3 kiwipete $flags &>/dev/null
  done
  "${run[@]}" perft 7 position3 --hash 16 --expect 178633661 &>/dev/null
  "${run[@]}" perft 1 --kernel "$3" &>/dev/null || status=$?
  [ "$status" = 2 ]
  echo "$1: passed on $2, and refuses $3"
}

check Haswell avx2 avx512
check Nehalem scalar avx2
check core2duo scalar avx2
