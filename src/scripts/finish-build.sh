#!/bin/sh
# Trunk's post-build hook. It moves the app's code to a folder named after the whole build, so that no page can meet
# another build's worker, and gives the service worker that name and the list of files.
set -eu
site=$TRUNK_STAGING_DIR
code=$site/code

files() { find . -type f | LC_ALL=C sort; }

# Replaces a pattern in a file, and stops the build if a tool's output no longer has it.
replace() {
    grep -q "$2" "$1" || { echo "$1 does not contain $2" >&2 && exit 1; }
    sed "s|$2|$3|g" "$1" >"$1.new"
    mv "$1.new" "$1"
}

# Cuts the page that Trunk compiled into what the first screen needs and the rest.
split_page() {
    built=${CARGO_TARGET_DIR:-target}/wasm32-unknown-unknown/$TRUNK_PROFILE
    rm "$site/reckoner.js" "$site/reckoner_bg.wasm"
    wasm-split-cli --out-name reckoner "$built/reckoner.wasm" "$code"
    wasm-bindgen --target web --no-typescript --keep-lld-exports --no-demangle --remove-name-section \
        --remove-producers-section --out-dir "$code" "$code/reckoner.wasm"
    rm "$code/reckoner.wasm"
    # GitHub Pages leaves out a file whose name starts with an underscore, when it publishes a branch.
    mv "$code/__wasm_split.js" "$code/split.js"
    replace "$code/reckoner.js" 'from "./__wasm_split.js"' 'from "./split.js"'
    # boot.js downloads the second file, and notices if it is cut short or stalls.
    replace "$code/split.js" 'fetch(new URL(\(.*\), import.meta.url))' 'reckoner.download(\1)'
    replace "$code/split.js" 'instantiateStreaming(src,' 'instantiate(await src,'
}

mkdir "$code"
if grep -q __wasm_split "$site/reckoner.js"; then
    split_page
else
    mv "$site/reckoner.js" "$site/reckoner_bg.wasm" "$code"
fi
if [ "$TRUNK_PROFILE" = release ]; then cargo run --quiet --package pack -- "$site"/*.wasm "$code"/*.wasm; fi
# In the cascade's order. One file is one request, and gzip makes less of it.
for part in base controls shell dice charts screens starters workshop print; do cat "style/$part.css"; done >"$code/style.css"
cd "$site"

# The page downloads and compiles a worker's module once, and sends it as the first message.
for worker in worker reader; do
    echo "onmessage = ({ data }) => wasm_bindgen({ module_or_path: data }).catch(reportError);" >>"$worker.js"
done
for script in boot.js sw.js; do
    cat download.js "$script" >"$script.new"
    mv "$script.new" "$script"
done
rm download.js

mv boot.js worker* reader* "$code"
# The first screen has no room for comments and indents.
if [ "$TRUNK_PROFILE" = release ]; then
    for file in "$code"/*.js "$code/style.css"; do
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
    for name in reckoner_bg split_ worker_bg reader_bg; do files | grep "/$name.*wasm$" || true; done
    files | grep -v -e 'wasm$' -e '^./index.html$' -e '^./sw.js$'
} | tr '\n' ' ')
replace sw.js BUILD_FOLDER "$build"
replace sw.js BUILD_FILES "${list% }"
