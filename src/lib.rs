//! Parlour: a self-hosted site for hangman, Space Invasion and interactive fiction.
//!
//! Imports run one way: `cli` and `server` use `play`, `accounts`, `scores` and `library`, which use `store` and `games`.

mod accounts;
pub mod cli;
mod failure;
pub mod games;
mod library;
mod limits;
mod play;
mod queue;
mod request_id;
mod scores;
mod server;
mod store;
mod text;
mod workers;

/// Settings for a property test that tries the same cases on every run.
#[cfg(test)]
fn seeded(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(1);
    proptest::test_runner::Config { cases, rng_seed, failure_persistence: None, ..Default::default() }
}
