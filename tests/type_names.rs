//! A search for a type's name finds one idea.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

/// The product's Rust files. A test may call its own helpers what it likes.
fn sources(path: &Path) -> Vec<PathBuf> {
    if path.file_stem().is_some_and(|stem| stem.to_string_lossy().ends_with("tests")) {
        return Vec::new();
    }
    if path.is_dir() {
        return fs::read_dir(path).unwrap().flat_map(|entry| sources(&entry.unwrap().path())).collect();
    }
    path.extension().is_some_and(|extension| extension == "rs").then(|| path.to_owned()).into_iter().collect()
}

/// The type that a line defines, unless it is indented, as associated types and those of a test module are.
fn defined_type(line: &str) -> Option<&str> {
    let definition = if line.starts_with("pub(") { line.split_once(") ")?.1 } else { line.trim_start_matches("pub ") };
    let (keyword, rest) = definition.split_once(' ')?;
    let name = rest.split(|letter: char| !letter.is_alphanumeric()).next()?;
    ["struct", "enum", "trait", "type"].contains(&keyword).then_some(name)
}

#[test]
fn no_type_name_is_defined_twice() {
    let mut files_by_name = BTreeMap::<String, Vec<PathBuf>>::new();
    for file in sources(Path::new("src")) {
        for name in fs::read_to_string(&file).unwrap().lines().filter_map(defined_type) {
            files_by_name.entry(name.to_owned()).or_default().push(file.clone());
        }
    }
    assert!(files_by_name.contains_key("Campaign"), "the sources were not read");
    files_by_name.retain(|_, files| files.len() > 1);
    assert!(files_by_name.is_empty(), "give each of these a name that says its job: {files_by_name:#?}");
}
