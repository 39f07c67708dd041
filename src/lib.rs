//! Parlour: a self-hosted site for hangman, Space Invasion and interactive fiction.
//!
//! Each layer imports only from those after it: `cli`, `server`, `admin`, `rooms`, `play`, `lists` and `stories`,
//! `accounts` and `scores`, `store`, `base`, `games`.

mod accounts;
mod admin;
mod base;
pub mod cli;
pub mod games;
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

/// Settings for a property test that tries the same cases on every run.
#[cfg(test)]
fn seeded(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(1);
    proptest::test_runner::Config { cases, rng_seed, failure_persistence: None, ..Default::default() }
}
