//! The built binary, tested from outside: through HTTP, its command line, and its database.

mod accounts;
mod compatibility;
mod durability;
mod errors;
mod fiction;
mod hangman;
mod invaders;
mod manual;
mod operations;
mod pages;
mod scores;
#[path = "../support/mod.rs"]
mod support;
mod terminal;

use serde_json::Value;

/// One field of each item.
fn column(items: &[Value], field: &str) -> Value {
    items.iter().map(|item| item[field].clone()).collect()
}

fn id(thing: &Value) -> &str {
    thing["id"].as_str().unwrap()
}
