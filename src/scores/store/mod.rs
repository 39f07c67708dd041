//! The SQL of scores and leaderboards.

pub mod boards;
mod calendar;
pub mod history;
mod lifecycle;
mod records;
pub mod scoring;
