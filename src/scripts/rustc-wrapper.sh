#!/bin/sh
# Cargo runs rustc through this, so that a release is built for speed where odds and simulations spend their time, and
# for size everywhere else. Stable Rust has one opt-level for a whole crate, but LLVM takes a list of functions.
# `#[optimize]` on a module, once Rust has it, would replace this file.
set -eu

any_of() { printf '%s\n' "$@" | paste -s -d '|' -; }

# A function is built for speed if its path, with its type arguments, matches the first list and not the second.
hot=$(any_of \
    'reckoner::analysis::(simulation|blows|exact|amounts)' \
    'reckoner::(combat|dice)' \
    'reckoner::rulebook::(compile::(machine|instruction|shortcuts)|odds|handful|number|occasion|state)' \
    'reckoner::rules::(attack|vitals|blow|defeat|fraction|hooks|system::(Attack|Turn)Rules|any_system::AnyAttack>::allows)' \
    'reckoner::rules::[a-z0-9_]+::(attack|stamina|last_chance|running)')
cold=$(any_of \
    'reckoner::(ui|browser|exchange|workshop|campaign|fight)::' \
    'reckoner::dice::(paste|reading|recorder|script)' \
    'reactive_graph|serde|drop_in_place|fmt::|slice::sort' \
    'Wording|SheetRules|AnySystem|AnyStats|AnyUmpire' \
    'compile::Compiler|roster::|stalemate|plan_fights|end_trials|Survey|list_in_|Pairings<.*>::(pair|forget)$')

case "$*" in
*" --crate-name reckoner "*" opt-level=z "*" --target wasm32-unknown-unknown "*) ;;
*) exec "$@" ;;
esac

# Only this mangling puts a function's type arguments in its name.
set -- "$@" -C opt-level=3 -C symbol-mangling-version=v0
# A fight's loops are short, so unrolling them adds size and no speed.
set -- "$@" -C llvm-args=-unroll-runtime=false -C llvm-args=-unroll-allow-partial=false
case "$*" in
*" --crate-type bin "*) exec "$@" ;;
esac

# The list of functions to build for size is left in Cargo's output folder, for `pack`.
previous=
for argument; do
    if [ "$previous" = --out-dir ]; then small=$argument/small.csv; fi
    previous=$argument
done

scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT
# A first run lists the functions, each under a comment with its path. The second reports any error.
"$@" -C no-prepopulate-passes --emit llvm-ir="$scratch/functions.ll" 2>/dev/null || : >"$scratch/functions.ll"
awk -v hot="$hot" -v cold="$cold" '
    /^; / && !/^; Function Attrs/ { path = $0 }
    /^define / && (path !~ hot || path ~ cold) {
        match($0, /@[^(]*/)
        symbol = substr($0, RSTART + 1, RLENGTH - 1)
        gsub(/"/, "", symbol)
        print symbol ",minsize\n" symbol ",optsize"
    }' "$scratch/functions.ll" >"$small"
"$@" -C llvm-args=-forceattrs-csv-path="$small"
