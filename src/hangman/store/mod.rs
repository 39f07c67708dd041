//! The SQL of lists and their results.

pub mod daily;
mod expiry;
mod lifecycle;
pub mod lists;
pub mod moderation;
pub mod practice;
pub mod renaming;
pub mod results;
pub mod usage;
