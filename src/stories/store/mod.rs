//! The SQL of stories.

mod lifecycle;
pub mod misses;
pub mod versions;
