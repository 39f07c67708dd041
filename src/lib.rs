//! Parlour: a self-hosted site for hangman, Space Invasion and interactive fiction.
//!
//! `docs/developing.md` has a map of these folders, and says which may import which.

mod accounts;
mod admin;
mod base;
mod classes;
pub mod cli;
mod contests;
mod db;
mod hangman;
mod invaders;
mod rooms;
mod scores;
mod server;
mod sessions;
mod stories;
#[cfg(test)]
#[allow(dead_code, reason = "the test programs use the rest")]
#[path = "../tests/support/database.rs"]
mod test_database;
mod web;
