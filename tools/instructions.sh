#!/usr/bin/env bash
# Counts the instructions of a step, a key, a call and a stroke, by callgrind. Arguments go to cargo,
# so `--release` counts an optimised build.
set -euo pipefail
cd "$(dirname "$0")/.."
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# A step is all that the real server does from one view of a snake to the next: the timer, the
# tasks, the pages, the cipher and the socket.
arcade=$(cargo build --bin arcade --message-format json "$@" | sed -n 's/.*"executable":"\([^"]*\)".*/\1/p')
coproc serving {
    exec valgrind --quiet --tool=callgrind --callgrind-out-file="$scratch/step" \
        --dump-after='*Erased<G> as *Match>::public' \
        "$arcade" --home "$scratch/home" --listen 127.0.0.1:0 --web 127.0.0.1:0 2>/dev/null
}
server=$!
trap 'kill "$server" || true; wait; rm -rf "$scratch"' EXIT
read -r listening <&"${serving[0]}"
ssh-keygen -q -t ed25519 -N '' -f "$scratch/key"
play() {
    printf w
    timeout 300 sh -c "until test -s '$scratch/step.61'; do sleep 1; done"
    printf '\003'
}
play | TERM=xterm-256color ssh -tt -F none -i "$scratch/key" -o IdentitiesOnly=yes -o LogLevel=error \
    -o StrictHostKeyChecking=no -o UserKnownHostsFile=/dev/null -p "${listening##*:}" \
    127.0.0.1 play snake --level easy --arena unbounded >/dev/null
# The median, since some steps also save, eat or wrap round.
step=$(sed -n 's/^totals: //p' "$scratch"/step.{20..60} | sort -n | sed -n 21p)
test "$step" -gt 10000
echo "instructions for a step: $step"

tests=$(cargo test --lib --no-run "$@" 2>&1 | sed -n 's/.*Executable.*(\(.*\))/\1/p')
for what in key:100 call:50 stroke:100; do
    total=$(valgrind --tool=callgrind --callgrind-out-file=/dev/null --toggle-collect='*costs::hundred_times' \
        "$tests" --exact "rooms::room::tests::costs::a_${what%:*}" 2>&1 | sed -n 's/.*Collected : //p')
    test "$total" -gt 100000
    echo "instructions for a ${what%:*}: $((total / ${what#*:}))"
done
