//! Parlour: a self-hosted site for hangman, Space Invasion and interactive fiction.
//!
//! Each layer imports only from those after it: `cli`, `server`, `admin`, `rooms`, `play`, `lists` and `stories`,
//! `accounts` and `scores`, `store`, `base`, `games`.

mod accounts;
mod admin;
mod base;
pub mod cli;

mod lists;
mod play;
mod rooms;
mod scores;
mod server;
mod store;
mod stories;
#[cfg(test)]
#[allow(dead_code, reason = "the test programs use the rest")]
#[path = "../tests/support/database.rs"]
mod test_database;
