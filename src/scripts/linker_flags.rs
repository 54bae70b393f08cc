//! Has the linker keep what `split`, `wasm-bindgen` and `pack` read from a program that is to be split.

fn main() {
    println!("cargo::rerun-if-changed=src/scripts/linker_flags.rs");
    // Cargo does not know that the wrapper decides how the library is compiled.
    println!("cargo::rerun-if-changed=src/scripts/rustc-wrapper.sh");
    let is_wasm = std::env::var("CARGO_CFG_TARGET_FAMILY").is_ok_and(|family| family == "wasm");
    if is_wasm && cfg!(feature = "split") {
        println!("cargo::rustc-link-arg-bin=reckoner=--emit-relocs");
        println!("cargo::rustc-link-arg-bin=reckoner=--keep-section=target_features");
        println!("cargo::rustc-link-arg-bin=reckoner=--keep-section=name");
    }
}
