//! Of two types with one name, the OpenAPI document would silently describe only one.

use std::path::Path;

use syn::{Attribute, Item};

/// The text inside the brackets of each attribute with this name.
fn arguments_of(attributes: &[Attribute], name: &str) -> Vec<String> {
    let lists = attributes.iter().filter_map(|attribute| attribute.meta.require_list().ok());
    lists.filter(|list| list.path.is_ident(name)).map(|list| list.tokens.to_string()).collect()
}

fn schema_name(item: &Item) -> Option<String> {
    let (attributes, name) = match item {
        Item::Struct(it) => (&it.attrs, &it.ident),
        Item::Enum(it) => (&it.attrs, &it.ident),
        _ => return None,
    };
    arguments_of(attributes, "derive").iter().find(|traits| traits.contains("ToSchema"))?;
    let options = arguments_of(attributes, "schema").join(",");
    let renamed = options.split(',').find_map(|option| option.trim().strip_prefix("as = "));
    Some(renamed.map_or(name.to_string(), str::to_owned))
}

fn schema_names_in(path: &Path) -> Vec<String> {
    if path.is_dir() {
        return path.read_dir().unwrap().flat_map(|entry| schema_names_in(&entry.unwrap().path())).collect();
    }
    if path.extension().is_none_or(|extension| extension != "rs") {
        return Vec::new();
    }
    let file = syn::parse_file(&std::fs::read_to_string(path).unwrap()).unwrap();
    file.items.iter().filter_map(schema_name).collect()
}

#[test]
fn no_two_types_in_the_api_share_a_name() {
    let mut names = schema_names_in(Path::new("src"));
    assert!(names.contains(&"NewRoom".to_owned()));
    names.sort();
    let repeated: Vec<_> = names.windows(2).filter(|pair| pair[0] == pair[1]).map(|pair| &pair[0]).collect();
    assert!(repeated.is_empty(), "{repeated:?}");
}
