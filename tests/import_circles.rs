//! Modules side by side are layers: no two use each other, directly or through others.
//!
//! A module stands for all that is inside it, and a name that is re-exported counts against the module that defines it.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use proc_macro2::{TokenStream, TokenTree};
use quote::ToTokens;
use syn::{Item, UseTree};

/// Each follows a recursive grammar.
const RECURSIVE: [&str; 2] = [
    // A formula has dice, whose count and sides are formulas.
    "rulebook::syntax::{dice, formulas}",
    // A field can be a list, whose entries have fields.
    "ui::forms::{entries, field}",
];

type Names = Vec<String>;

#[derive(Default)]
struct Module {
    /// Each name that a `use` brings in, with its path as written.
    imports: BTreeMap<String, Names>,
    globs: Vec<Names>,
    /// The paths in its code that start with `crate` or `super`.
    paths: Vec<Names>,
}

/// The product's modules, without their tests.
#[derive(Default)]
struct Modules(BTreeMap<Names, Module>);

impl Module {
    fn note_use(&mut self, tree: &UseTree, mut path: Names) {
        let (name, alias) = match tree {
            UseTree::Path(step) => {
                path.push(step.ident.to_string());
                return self.note_use(&step.tree, path);
            }
            UseTree::Group(group) => return group.items.iter().for_each(|tree| self.note_use(tree, path.clone())),
            UseTree::Glob(_) => return self.globs.push(path),
            UseTree::Name(name) => (&name.ident, None),
            UseTree::Rename(rename) => (&rename.ident, Some(rename.rename.to_string())),
        };
        if name != "self" {
            path.push(name.to_string());
        }
        self.paths.push(path.clone());
        self.imports.insert(alias.unwrap_or_else(|| path.last().unwrap().clone()), path);
    }

    /// It goes by tokens, so that it sees inside macros.
    fn note_paths(&mut self, tokens: TokenStream) {
        let mut path = Names::new();
        for token in tokens {
            match token {
                TokenTree::Ident(name) if !path.is_empty() || name == "crate" || name == "super" => {
                    path.push(name.to_string());
                }
                TokenTree::Punct(sign) if sign.as_char() == ':' => {}
                other => {
                    self.paths.push(std::mem::take(&mut path));
                    if let TokenTree::Group(group) = other {
                        self.note_paths(group.stream());
                    }
                }
            }
        }
        self.paths.push(path);
    }
}

impl Modules {
    fn read(source: &str) -> Self {
        let mut modules = Modules::default();
        modules.add(Names::new(), syn::parse_file(source).unwrap().items);
        modules
    }

    fn add(&mut self, path: Names, items: Vec<Item>) {
        let mut module = Module::default();
        for item in items.into_iter().filter(|item| !is_for_tests(item)) {
            match item {
                Item::Use(import) => module.note_use(&import.tree, Names::new()),
                Item::Mod(child) => {
                    let path = [path.clone(), vec![child.ident.to_string()]].concat();
                    let items = child.content.map_or_else(|| items_in_file(&path), |(_, items)| items);
                    self.add(path, items);
                }
                other => module.note_paths(other.to_token_stream()),
            }
        }
        self.0.insert(path, module);
    }

    /// The module that a path names, or that defines what it names. For another crate's, that is where it is imported.
    fn home_of(&self, from: &Names, path: &[String]) -> Names {
        let Some((name, rest)) = path.split_first() else { return from.clone() };
        let child = [from.clone(), vec![name.clone()]].concat();
        match name.as_str() {
            "crate" => self.home_of(&Names::new(), rest),
            "super" => self.home_of(&from[..from.len() - 1].to_vec(), rest),
            "self" => self.home_of(from, rest),
            _ if self.0.contains_key(&child) => self.home_of(&child, rest),
            _ => match self.0[from].imports.get(name).filter(|import| import[0] != *name) {
                Some(import) => self.home_of(from, import),
                None => from.clone(),
            },
        }
    }

    /// For each module, those beside it that it uses.
    fn uses(&self) -> BTreeMap<Names, BTreeSet<Names>> {
        let mut uses = BTreeMap::<Names, BTreeSet<Names>>::new();
        for (user, module) in &self.0 {
            for used in module.paths.iter().chain(&module.globs).map(|path| self.home_of(user, path)) {
                if let Some(parting) = user.iter().zip(&used).position(|(ours, theirs)| ours != theirs) {
                    uses.entry(user[..=parting].to_vec()).or_default().insert(used[..=parting].to_vec());
                }
            }
        }
        uses
    }

    /// Each as "parent::{one, other}".
    fn circles(&self) -> BTreeSet<String> {
        let uses = self.uses();
        let reach: BTreeMap<_, _> = uses.keys().map(|module| (module, reached_from(module, &uses))).collect();
        let mut circles = BTreeSet::new();
        for (module, reached) in reach.iter().filter(|(module, reached)| reached.contains(*module)) {
            let members = reached.iter().filter(|other| reach.get(*other).is_some_and(|back| back.contains(module)));
            let names: Names = members.map(|member| member.last().unwrap().clone()).collect();
            let parent: String = module[..module.len() - 1].iter().map(|name| format!("{name}::")).collect();
            circles.insert(format!("{parent}{{{}}}", names.join(", ")));
        }
        circles
    }
}

fn is_for_tests(item: &Item) -> bool {
    let text = item.to_token_stream().to_string().replace(' ', "");
    let before_its_body = text.split('{').next().unwrap();
    ["#[cfg(test)]", "#[cfg(all(test,", "#[test]"].iter().any(|mark| before_its_body.contains(mark))
}

fn items_in_file(module: &Names) -> Vec<Item> {
    let stem = format!("src/{}", module.join("/"));
    let source = fs::read_to_string(format!("{stem}.rs")).or_else(|_| fs::read_to_string(format!("{stem}/mod.rs")));
    syn::parse_file(&source.unwrap()).unwrap().items
}

fn reached_from<'a>(start: &'a Names, uses: &'a BTreeMap<Names, BTreeSet<Names>>) -> BTreeSet<&'a Names> {
    let mut reached = BTreeSet::new();
    let mut to_visit = vec![start];
    while let Some(module) = to_visit.pop() {
        to_visit.extend(uses.get(module).into_iter().flatten().filter(|used| reached.insert(*used)));
    }
    reached
}

#[test]
fn only_a_recursive_grammar_has_an_import_circle() {
    let found = Modules::read(&fs::read_to_string("src/lib.rs").unwrap()).circles();
    let known: BTreeSet<_> = RECURSIVE.into_iter().map(String::from).collect();
    assert_eq!(found, known, "move what both sides need to a module below them");
}

#[test]
fn a_circle_is_found_through_a_re_export_a_child_and_a_macro_but_not_through_a_test() {
    let source = "mod layer {
        pub use first::First;
        mod first { pub struct First; mod child { use crate::layer::{second::{self}}; } }
        mod second { fn make() { vec![super::third::make()]; } }
        mod third { use super::First; #[cfg(test)] use super::top::Top; }
        mod top { use super::third::*; }
    }";
    assert_eq!(Modules::read(source).circles(), ["layer::{first, second, third}".to_owned()].into());
}
