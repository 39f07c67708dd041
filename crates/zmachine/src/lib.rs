//! The Z-machine, after its Standard 1.1, with Quetzal 1.4 for saves.
//!
//! A [`Story`] is immutable and shared. It is an engine for `parlour_reading`, and runs a machine for each turn.

mod alphabet;
mod cells;
mod engine;
mod input;
mod interpreter;
mod machine;
mod quetzal;
mod random;
mod screen;
mod state;
mod stored;
mod story;
#[cfg(test)]
mod tests;

pub use stored::save_in_format_1;
pub use story::Story;
