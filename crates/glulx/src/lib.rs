//! The Glulx machine, after version 3.1.3 of its specification, with Glk 0.7.6 for its windows and files.
//!
//! A [`Story`] is immutable and shared. It is an engine for `parlour_reading`, and runs a machine for each turn.
//! The machine does not decode an instruction twice: `code` translates each into ops, which all readers share.

mod accelerated;
mod code;
mod engine;
mod glk;
mod heap;
mod instruction;
mod machine;
mod memory;
mod quetzal;
mod search;
mod stack;
mod stored;
mod story;
#[cfg(test)]
mod tests;

pub use story::Story;
