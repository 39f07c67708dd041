//! The SQL of scores and leaderboards.

pub mod boards;
mod calendar;
pub mod history;
mod lifecycle;
mod recalculation;
pub mod scoring;
