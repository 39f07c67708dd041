//! The SQL of stories.

pub mod data_files;
pub mod homework;
mod lifecycle;
pub mod misses;
pub mod moderation;
pub mod old_saves;
pub mod reading;
pub mod saves;
pub mod versions;
