//! The SQL of stories.

pub mod homework;
mod lifecycle;
pub mod misses;
pub mod moderation;
pub mod versions;
