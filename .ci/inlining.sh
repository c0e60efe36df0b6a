#!/usr/bin/env bash
# A vector operation has a symbol of its own only if some caller was not inlined into the kernel.
# That caller is then several times slower. Setting up a blank sheet, once, may call `splat`.
set -euo pipefail
symbols=$(nm --demangle "$(command -v perftwise)")
if ! grep -q 'vectorize_avx2' <<<"$symbols"; then
  echo "SKIPPED: inlining, because this is not an x86-64 build with symbols"
elif grep '__fearless_simd_kernel' <<<"$symbols" | grep -v '::splat_'; then
  echo "FAILED: a function or closure of the kernel lacks #[inline(always)]"
  exit 1
fi
