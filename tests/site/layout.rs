//! The shape of the source: imports run one way, make no circle, and keep single games out of shared code.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use syn::visit::{self, Visit};
use syn::{ItemMod, ItemUse, UseTree};

/// A layer imports only from those after it.
const LAYERS: [&[&str]; 10] = [
    &["cli"],
    &["server"],
    &["admin"],
    &["rooms"],
    &["play"],
    &["lists", "stories"],
    &["accounts", "scores"],
    &["store"],
    &["base"],
    &["games"],
];
const GAMES: [&str; 3] = ["hangman", "invaders", "fiction"];

/// A path from the crate's root.
type Name = Vec<String>;

/// What the source, less its tests, refers to.
#[derive(Default)]
struct Source {
    modules: BTreeSet<Name>,
    /// Each name that a `use` makes, with what it stands for.
    aliases: BTreeMap<Name, Name>,
    /// Each module, with a path that it spells out.
    mentions: Vec<(Name, Name)>,
    /// The module that is being read.
    here: Name,
}

impl Source {
    /// Each module, with something in the crate that it refers to, by the name of its definition.
    fn imports() -> Vec<(Name, Name)> {
        let mut source = Self::default();
        source.read(Path::new("src/lib.rs"));
        let imports =
            source.mentions.iter().filter_map(|(from, path)| Some((from.clone(), source.resolve(from, path)?)));
        imports.collect()
    }

    fn read(&mut self, file: &Path) {
        self.visit_file(&syn::parse_file(&std::fs::read_to_string(file).unwrap()).unwrap());
    }

    fn resolve(&self, from: &Name, path: &[String]) -> Option<Name> {
        let mut name = from.clone();
        for (index, part) in path.iter().enumerate() {
            match part.as_str() {
                "crate" => name.clear(),
                "super" => drop(name.pop()),
                "self" => {}
                _ => {
                    let module = name.clone();
                    name.push(part.clone());
                    match self.aliases.get(&name).filter(|path| !self.modules.contains(&name) && path[0] != *part) {
                        Some(path) => name = self.resolve(&module, path)?,
                        None if index == 0 && !self.modules.contains(&name) => return None,
                        None => {}
                    }
                }
            }
        }
        Some(name)
    }

    fn note_use(&mut self, mut path: Name, tree: &UseTree) {
        let (last, alias) = match tree {
            UseTree::Path(it) => return self.note_use([path, vec![it.ident.to_string()]].concat(), &it.tree),
            UseTree::Group(it) => return it.items.iter().for_each(|tree| self.note_use(path.clone(), tree)),
            UseTree::Glob(_) => return self.mentions.push((self.here.clone(), path)),
            UseTree::Name(it) => (&it.ident, &it.ident),
            UseTree::Rename(it) => (&it.ident, &it.rename),
        };
        path.extend((last != "self").then(|| last.to_string()));
        let alias = if alias == "self" { path[path.len() - 1].clone() } else { alias.to_string() };
        self.aliases.insert([&self.here[..], &[alias]].concat(), path.clone());
        self.mentions.push((self.here.clone(), path));
    }
}

fn is_for_tests(attributes: &[syn::Attribute]) -> bool {
    let mut lists = attributes.iter().filter_map(|attribute| attribute.meta.require_list().ok());
    lists.any(|list| list.path.is_ident("cfg") && list.tokens.to_string().contains("test"))
}

impl Visit<'_> for Source {
    fn visit_item_mod(&mut self, module: &ItemMod) {
        if is_for_tests(&module.attrs) {
            return;
        }
        self.here.push(module.ident.to_string());
        self.modules.insert(self.here.clone());
        let path = Path::new("src").join(self.here.join("/"));
        match module.content {
            Some(_) => visit::visit_item_mod(self, module),
            None => self.read(&if path.is_dir() { path.join("mod.rs") } else { path.with_extension("rs") }),
        }
        self.here.pop();
    }

    fn visit_item_fn(&mut self, function: &syn::ItemFn) {
        if !is_for_tests(&function.attrs) {
            visit::visit_item_fn(self, function);
        }
    }

    fn visit_item_use(&mut self, item: &ItemUse) {
        self.note_use(Name::new(), &item.tree);
    }

    fn visit_visibility(&mut self, _: &syn::Visibility) {}

    fn visit_path(&mut self, path: &syn::Path) {
        if path.segments.len() > 1 {
            self.mentions.push((self.here.clone(), path.segments.iter().map(|it| it.ident.to_string()).collect()));
        }
        visit::visit_path(self, path);
    }
}

fn assert_none(what: &str, imports: impl Iterator<Item = (Name, Name)>) {
    let listed: BTreeSet<_> = imports.map(|(from, to)| format!("{} uses {}", from.join("::"), to.join("::"))).collect();
    assert!(listed.is_empty(), "{what}: {listed:#?}");
}

#[test]
fn each_layer_imports_only_from_those_below_it() {
    let depth = |name: &Name| LAYERS.iter().position(|layer| layer.contains(&name[0].as_str())).expect(&name[0]);
    let crossing = Source::imports().into_iter().filter(|(from, to)| !from.is_empty() && from[0] != to[0]);
    let crossing: Vec<_> = crossing.collect();
    assert!(crossing.iter().any(|(from, to)| from[0] == "cli" && to[0] == "server"));
    assert_none("the wrong way", crossing.into_iter().filter(|(from, to)| depth(to) <= depth(from)));
}

/// A folder's own `mod.rs` may both use its files and be used by them.
#[test]
fn the_modules_of_a_folder_make_no_circle() {
    let imports = Source::imports();
    let is_module = |name: &[String]| imports.iter().any(|(from, _)| from.starts_with(name));
    let between_siblings = |(from, to): &(Name, Name)| {
        let parting = from.iter().zip(to).position(|(one, other)| one != other)?;
        Some((from[..=parting].to_vec(), to[..=parting].to_vec()))
    };
    let mut edges: BTreeSet<(Name, Name)> = imports.iter().filter_map(between_siblings).collect();
    edges.retain(|(_, to)| is_module(to));
    // An edge that nothing leads to, or that leads to nothing, is on no circle.
    let is_loose = |edges: &BTreeSet<(Name, Name)>, (from, to): &(Name, Name)| {
        !edges.iter().any(|edge| edge.1 == *from) || !edges.iter().any(|edge| edge.0 == *to)
    };
    while let Some(edge) = edges.iter().find(|edge| is_loose(&edges, edge)).cloned() {
        edges.remove(&edge);
    }
    assert_none("a circle", edges.into_iter());
}

#[test]
fn shared_code_imports_no_single_game() {
    let is_a_games = |name: &Name| name.iter().any(|part| GAMES.contains(&part.as_str()));
    let is_shared = |name: &Name| {
        let is_the_list_of_games = *name == ["server", "games"];
        let layer = name.first().map_or("", String::as_str);
        ["server", "play", "accounts", "scores", "base"].contains(&layer) && !is_a_games(name) && !is_the_list_of_games
    };
    assert_none("one game", Source::imports().into_iter().filter(|(from, to)| is_shared(from) && is_a_games(to)));
}
