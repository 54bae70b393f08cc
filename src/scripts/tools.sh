# shellcheck shell=sh
# Finds or installs the tools that ./run needs. One that is already on PATH is used. Otherwise it comes from
# conda-forge where micromamba is installed, and from rustup and cargo where it is not. docs/internals/build.md lists them.

tools=$PWD/.tools
PATH=$tools/bin:$tools/conda/bin:$PWD/tests/node_modules/.bin:$PATH:$tools/python/bin:$HOME/.cargo/bin
export PATH TRUNK_SKIP_VERSION_CHECK=true

say() { printf '==> %s\n' "$*"; }
have() { command -v "$1" >/dev/null 2>&1; }

missing() {
    printf 'Reckoner needs %s. %s\n' "$1" "$2" >&2
    exit 1
}

from_conda() {
    have micromamba || return 1
    say "Installing $* from conda-forge into .tools/."
    if [ -d "$tools/conda/conda-meta" ]; then verb=install; else verb=create; fi
    micromamba "$verb" -y -q -p "$tools/conda" -c conda-forge "$@" && hash -r
}

from_cargo() {
    say "Compiling $1 into .tools/, which takes a few minutes."
    cargo install --root "$tools" "$@" && hash -r
}

from_debian() {
    have apt-get && [ "$(id -u)" = 0 ] || return 1
    say "Installing $1 with apt-get."
    apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "$1" >/dev/null
}

from_pip() {
    say "Installing $1 into .tools/."
    [ -x "$tools/python/bin/pip" ] || python3 -m venv "$tools/python" && "$tools/python/bin/pip" install -q "$1"
}

need() { have "$1" || from_conda "$1" || from_debian "$1" || missing "$1" "$2"; }

rust_is_recent() {
    wanted=$(sed -n 's/^rust-version = "1\.\(.*\)"/\1/p' Cargo.toml)
    have rustc && [ "$(rustc --version | cut -d . -f 2)" -ge "$wanted" ]
}

has_wasm_rust() { rust_is_recent && [ -d "$(rustc --print sysroot)/lib/rustlib/wasm32-unknown-unknown" ]; }

from_rustup() {
    have rustup || return 1
    say "Adding the wasm32 target with rustup."
    rustup target add wasm32-unknown-unknown && has_wasm_rust
}

build_tools() {
    has_wasm_rust || from_conda rust=1.96.0 rust-std-wasm32-unknown-unknown=1.96.0 || from_rustup ||
        missing "Rust 1.$wanted or later with the wasm32 target" "Install it from rustup.rs, or run: rustup update"
    have trunk || from_conda trunk=0.21.14 || from_cargo trunk --version 0.21.14 --locked ||
        missing Trunk "Install it with: cargo install trunk"
    # The command's version must be the crate's.
    bindgen=$(sed -n 's/^wasm-bindgen = "=\(.*\)"/\1/p' Cargo.toml)
    [ "$(wasm-bindgen --version 2>/dev/null)" = "wasm-bindgen $bindgen" ] ||
        from_cargo wasm-bindgen-cli --version "$bindgen" --bin wasm-bindgen ||
        missing "wasm-bindgen $bindgen" "Install it with: cargo install wasm-bindgen-cli --version $bindgen"
    have wasm-opt || from_conda binaryen=121 || from_cargo wasm-opt --locked ||
        missing wasm-opt "Install binaryen with your package manager."
}

browser_tools() {
    have npm || from_conda nodejs || missing "Node.js 20 or later" "Install it from nodejs.org."
    if ! cmp -s tests/package-lock.json tests/node_modules/installed.json; then
        say "Installing the npm packages into tests/node_modules/."
        npm ci --prefix tests --no-audit --no-fund
        cp tests/package-lock.json tests/node_modules/installed.json
    fi
    have chromium || have chromium-browser || have google-chrome || from_debian chromium ||
        playwright install chromium || missing Chromium "Install it, and put it on PATH."
}

test_tools() {
    browser_tools
    have firefox-esr || have firefox || from_debian firefox-esr || say "Firefox is not installed, so its test is skipped."
    need shellcheck "Install it with your package manager."
    have ruff || from_conda ruff || from_pip ruff || missing ruff "Install it with: pip install ruff"
    have actionlint || from_conda actionlint || true
}

bench_tools() {
    browser_tools
    # Later versions rename an argument that the baseline uses.
    icepool=2.1.3
    [ "$("$tools/python/bin/python" -c "import icepool; print(icepool.__version__)" 2>/dev/null)" = $icepool ] ||
        from_pip "icepool==$icepool" ||
        missing icepool "Install Python 3 with its venv module."
}
