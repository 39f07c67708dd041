//! The SQL of stories.

mod lifecycle;
pub mod misses;
pub mod moderation;
pub mod versions;
