//! The SQL of sessions, their seats and their logs.

mod batches;
mod lifecycle;
pub mod log;
pub mod moderation;
pub mod rows;
pub mod saves;
pub mod seats;
pub mod unfinished;

pub use batches::Batches;
