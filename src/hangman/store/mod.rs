//! The SQL of lists and their results.

mod expiry;
mod lifecycle;
pub mod lists;
pub mod moderation;
pub mod renaming;
pub mod results;
pub mod usage;
