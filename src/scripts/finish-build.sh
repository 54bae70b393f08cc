#!/bin/sh
# Trunk's post-build hook. It moves the app's code to a folder named after the whole build, so that no page can meet
# another build's worker, and gives the service worker that name and the list of files.
set -eu
site=$TRUNK_STAGING_DIR
code=$site/code

# Cuts the page into what the first screen needs and the rest. Trunk cannot, so this replaces the page that it built.
split_page() {
    built=${CARGO_TARGET_DIR:-target}/wasm32-unknown-unknown/release
    cargo rustc --release --target wasm32-unknown-unknown --bin split_page -- -C strip=none -C link-arg=--emit-relocs
    rm -rf "$built/split" "$site/reckoner.js" "$site/reckoner_bg.wasm"
    mkdir "$built/split"
    wasm-split-cli --out-name reckoner "$built/split_page.wasm" "$built/split"
    wasm-bindgen --target web --no-typescript --keep-lld-exports --no-demangle --out-dir "$code" "$built/split/reckoner.wasm"
    rm "$built/split/reckoner.wasm"
    mv "$built"/split/* "$code"
    # It only makes the files a little smaller, so a machine without it does without.
    command -v wasm-opt >/dev/null || return 0
    for module in "$code"/*.wasm; do
        wasm-opt -Oz --reorder-functions-by-name --strip-debug "$module" -o "$module" --enable-bulk-memory \
            --enable-nontrapping-float-to-int --enable-sign-ext --enable-reference-types --enable-multivalue \
            --enable-mutable-globals
    done
}

files() { find . -type f | LC_ALL=C sort; }
fill() { file=$1 && shift && sed "$@" "$file" >"$file.new" && mv "$file.new" "$file"; }

mkdir "$code"
if [ -n "${RECKONER_SPLIT:-}" ]; then split_page; else mv "$site/reckoner.js" "$site/reckoner_bg.wasm" "$code"; fi
cd "$site"
mv boot.js worker* reader* ./*.css "$code"
build="build-$(files | xargs cksum | cksum | cut -d ' ' -f 1)"
mv "$code" "$build"
fill index.html -e "s/BUILD_FOLDER/$build/g" -e "s#href=\"\./\([a-z]*\.css\)#href=\"./$build/\1#g"

# Only a release gets the policy, because trunk serve's live reload is an inline script.
if [ "$TRUNK_PROFILE" = release ]; then
    policy="default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; object-src 'none'; base-uri 'none'; form-action 'none'"
    fill index.html -e "s/name=\"reckoner-policy\" content=\"POLICY\"/http-equiv=\"Content-Security-Policy\" content=\"$policy\"/"
fi

list=$(files | grep -v -e '^./index.html$' -e '^./sw.js$' | tr '\n' ' ')
fill sw.js -e "s/BUILD_FOLDER/$build/" -e "s|BUILD_FILES|${list% }|"
