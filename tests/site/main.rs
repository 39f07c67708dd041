//! The built binary, tested from outside: through HTTP, its command line, and its database.

mod accounts;
mod bests;
mod bounds;
mod compatibility;
mod damage;
mod durability;
mod errors;
mod fiction;
mod forms;
mod hangman;
mod invaders;
mod layout;
mod manual;
mod operations;
mod outages;
mod pages;
mod quotas;
mod release_1_program;
mod results;
mod scores;
mod sharing;
#[path = "../support/mod.rs"]
mod support;
mod terminal;

use support::{column, id};
