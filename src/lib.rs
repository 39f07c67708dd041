//! Parlour: a self-hosted site for hangman, Space Invasion and interactive fiction.

pub mod games;
