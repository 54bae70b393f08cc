#!/bin/sh
# Trunk's post-build hook. It moves the app's code to a folder named after the whole build, so that no page can meet
# another build's worker, and gives the service worker that name and the list of files.
set -eu
site=$TRUNK_STAGING_DIR
code=$site/code
built=${CARGO_TARGET_DIR:-target}/wasm32-unknown-unknown/$TRUNK_PROFILE

files() { find . -type f | LC_ALL=C sort; }

# Replaces a pattern in a file, and stops the build if a tool's output no longer has it.
replace() {
    grep -q "$2" "$1" || { echo "$1 does not contain $2" >&2 && exit 1; }
    sed "s|$2|$3|g" "$1" >"$1.new"
    mv "$1.new" "$1"
}

# Cuts the program that Trunk compiled into the first screen and the parts that src/main.rs names.
split_program() {
    rm "$site/reckoner.js" "$site/reckoner_bg.wasm"
    cargo run --quiet --package split -- "$built/reckoner.wasm" "$code"
    wasm-bindgen --target web --no-typescript --keep-lld-exports --no-demangle --out-dir "$code" "$code/reckoner.wasm"
    rm "$code/reckoner.wasm"
}

# -O2 compresses better than -Oz. It keeps the names, which pack reads, and inlines only small functions, so that those
# built for speed stay apart. The lowest addresses are the far end of the stack.
optimise() {
    wasm-opt -O2 --debuginfo --one-caller-inline-max-function-size 40 --low-memory-unused \
        --enable-bulk-memory --enable-multivalue --enable-mutable-globals --enable-nontrapping-float-to-int \
        --enable-reference-types --enable-sign-ext "$1" --output "$1"
}

# Later parts override earlier ones. A stylesheet that is not named here goes before print.css.
stylesheets() {
    { printf 'style/%s.css\n' base controls shell dice charts screens starters workshop; printf '%s\n' style/*.css; } |
        awk '!/print.css/ && !seen[$0]++'
    echo style/print.css
}

mkdir "$code"
if grep -q __wasm_split "$site/reckoner.js"; then
    split_program
else
    mv "$site/reckoner.js" "$site/reckoner_bg.wasm" "$code"
fi
if [ "$TRUNK_PROFILE" = release ]; then
    for file in "$code"/*.wasm; do optimise "$file"; done
    cargo run --quiet --package pack -- "$built/deps/small.csv" "$code"/*.wasm
fi
# One file is one request, and gzip makes less of it.
stylesheets | xargs cat >"$code/style.css"
cargo run --quiet --package guides -- docs "$site"
cd "$site"

replace boot.js BUILD_PARTS "$(cd "$code" && files | sed -n '/reckoner_bg/d; s|^\./\(.*wasm\)$|\1|p' | xargs)"
for script in boot.js sw.js; do
    cat download.js "$script" >"$script.new"
    mv "$script.new" "$script"
done
rm download.js

mv boot.js split.js worker.js "$code"
# The first screen has no room for comments and indents.
if [ "$TRUNK_PROFILE" = release ]; then
    for file in "$code/boot.js" "$code/split.js" "$code/worker.js" "$code/style.css" sw.js; do
        sed -e 's/^ *//' -e '/^\/\//d' -e '/^\/\*.*\*\/$/d' -e '/^$/d' "$file" >"$file.new"
        mv "$file.new" "$file"
    done
fi
build="build-$(files | xargs cksum | cksum | cut -d ' ' -f 1)"
mv "$code" "$build"
replace index.html BUILD_FOLDER "$build"

# Only a release gets the policy, because trunk serve's live reload is an inline script.
if [ "$TRUNK_PROFILE" = release ]; then
    policy="default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; object-src 'none'; base-uri 'none'; form-action 'none'"
    replace index.html 'name="reckoner-policy" content="POLICY"' "http-equiv=\"Content-Security-Policy\" content=\"$policy\""
fi

# The service worker downloads in this order, which is the order in which the page may come to wait for them.
list=$({
    for name in reckoner_bg links later worker reader; do files | grep "$name.*wasm$" || true; done
    files | grep -v -e 'wasm$' -e '^./index.html$' -e '^./sw.js$'
} | awk '!seen[$0]++' | xargs)
replace sw.js BUILD_FOLDER "$build"
replace sw.js BUILD_FILES "$list"
