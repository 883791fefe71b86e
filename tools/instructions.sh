#!/usr/bin/env bash
# Counts the instructions of a step, a key, a call and a stroke, by callgrind. Arguments go to cargo,
# so `--release` counts an optimised build.
set -euo pipefail
cd "$(dirname "$0")/.."
tests=$(cargo test --lib --no-run "$@" 2>&1 | sed -n 's/.*Executable.*(\(.*\))/\1/p')
for what in step:100 key:100 call:50 stroke:100; do
    total=$(valgrind --tool=callgrind --callgrind-out-file=/dev/null --toggle-collect='*costs::hundred_times' \
        "$tests" --exact "rooms::room::tests::costs::a_${what%:*}" 2>&1 | sed -n 's/.*Collected : //p')
    test "$total" -gt 100000
    echo "instructions for a ${what%:*}: $((total / ${what#*:}))"
done
