//! The SQL of reports, the admins' log, and their searches.

mod lifecycle;
pub mod log;
pub mod players;
pub mod reports;
pub mod uploads;
