//! The shape of the source: imports run one way, make no circle, and keep features out of shared code.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use syn::visit::{self, Visit};
use syn::{ItemMod, ItemUse, UseTree};

/// A folder imports only from the rows after its own. So no feature imports another, and no service imports a feature.
const LAYERS: [&[&str]; 11] = [
    &["cli"],
    &["server"],
    &FEATURES,
    &["contests", "rooms"],
    &["classes"],
    &["sessions"],
    &["scores"],
    &["accounts"],
    &["web"],
    &["db"],
    &["base"],
];
const FEATURES: [&str; 4] = ["admin", "hangman", "invaders", "stories"];
/// The crates of single games, each with the feature that puts it on the site.
const GAME_CRATES: [(&str, &str); 7] = [
    ("parlour_hangman", "hangman"),
    ("parlour_practice", "hangman"),
    ("parlour_invaders", "invaders"),
    ("parlour_fiction", "stories"),
    ("parlour_reading", "stories"),
    ("parlour_zmachine", "stories"),
    ("parlour_glulx", "stories"),
];
/// The types to which any folder can add methods. Calling such a method is as much an import as a `use` is.
const OPEN_TYPES: [&str; 2] = ["Site", "Store"];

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
    /// Each method of an open type, as `site.lists`, with the module that defines it.
    methods: BTreeMap<String, Name>,
    /// Each module, with a method that it calls, written in the same way.
    calls: Vec<(Name, String)>,
    /// The type whose `impl` is being read, in lower case.
    self_type: String,
    /// The module that is being read.
    here: Name,
}

impl Source {
    fn of_the_site() -> Self {
        let mut source = Self::default();
        source.read(Path::new("src/lib.rs"));
        source
    }

    /// Each module, with something in the crate that it refers to, by the name of its definition.
    fn imports(&self) -> Vec<(Name, Name)> {
        self.mentions.iter().filter_map(|(from, path)| Some((from.clone(), self.resolve(from, path)?))).collect()
    }

    /// Each module, with a module whose method of an open type it calls.
    fn method_calls(&self) -> Vec<(Name, Name)> {
        self.calls.iter().filter_map(|(from, method)| Some((from.clone(), self.methods.get(method)?.clone()))).collect()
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

/// What a method is called on: `store` for `self.store`, and `site` for `site` or `Site::of(request)`.
fn receiver_name(receiver: &syn::Expr) -> String {
    match receiver {
        syn::Expr::Field(syn::ExprField { member: syn::Member::Named(name), .. }) => name.to_string(),
        syn::Expr::Path(name) => name.path.segments[0].ident.to_string().to_lowercase(),
        syn::Expr::Call(call) => receiver_name(&call.func),
        _ => String::new(),
    }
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

    fn visit_item_impl(&mut self, block: &syn::ItemImpl) {
        let syn::Type::Path(self_type) = &*block.self_ty else { return visit::visit_item_impl(self, block) };
        let type_name = self_type.path.segments.last().unwrap().ident.to_string();
        self.self_type = type_name.to_lowercase();
        if OPEN_TYPES.contains(&type_name.as_str()) {
            for item in &block.items {
                let syn::ImplItem::Fn(method) = item else { continue };
                self.methods.insert(format!("{}.{}", self.self_type, method.sig.ident), self.here.clone());
            }
        }
        visit::visit_item_impl(self, block);
    }

    fn visit_expr_method_call(&mut self, call: &syn::ExprMethodCall) {
        let receiver = match receiver_name(&call.receiver) {
            name if name == "self" => self.self_type.clone(),
            name => name,
        };
        self.calls.push((self.here.clone(), format!("{receiver}.{}", call.method)));
        visit::visit_expr_method_call(self, call);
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
fn each_folder_imports_only_from_those_below_it() {
    let source = Source::of_the_site();
    let calls = source.method_calls();
    assert!(calls.iter().any(|(from, to)| from[0] == "hangman" && to[0] == "rooms"));
    let mut crossings = [source.imports(), calls].concat();
    crossings.retain(|(from, to)| !from.is_empty() && from[0] != to[0]);
    assert!(crossings.iter().any(|(from, to)| from[0] == "cli" && to[0] == "server"));

    let depth = |name: &Name| LAYERS.iter().position(|layer| layer.contains(&name[0].as_str())).expect(&name[0]);
    assert_none("the wrong way", crossings.into_iter().filter(|(from, to)| depth(to) <= depth(from)));
}

/// A folder's own `mod.rs` may both use its files and be used by them.
#[test]
fn the_modules_of_a_folder_make_no_circle() {
    let imports = Source::of_the_site().imports();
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

/// The server puts the features together, but only by way of their list.
#[test]
fn the_server_names_features_only_in_its_list_of_them() {
    let source = Source::of_the_site();
    let mut uses = [source.imports(), source.method_calls()].concat();
    uses.retain(|(from, to)| from.first().is_some_and(|it| it == "server") && FEATURES.contains(&to[0].as_str()));
    let (listed, others): (Vec<_>, Vec<_>) = uses.into_iter().partition(|(from, _)| *from == ["server", "features"]);
    assert!(listed.len() >= FEATURES.len());
    assert_none("a feature", others.into_iter());
}

/// Cargo keeps the server out of the games' crates. It cannot keep a game's crate out of a folder of the server.
#[test]
fn a_games_crate_is_used_only_by_its_feature_and_its_commands() {
    let source = Source::of_the_site();
    for (game_crate, feature) in GAME_CRATES {
        let uses: Vec<_> = source.mentions.iter().filter(|(_, path)| path[0] == game_crate).cloned().collect();
        assert!(uses.iter().any(|(from, _)| from[0] == feature), "{game_crate}");
        assert_none("one game", uses.into_iter().filter(|(from, _)| from[0] != feature && from[0] != "cli"));
    }
}
