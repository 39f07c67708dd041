//! Each game's routes and pages, in a folder of its own with its registration.

mod fiction;
mod hangman;
mod invaders;

use super::registration::Registration;

/// Every game, in the order that the site shows them.
pub fn all() -> Vec<Registration> {
    vec![hangman::registration(), invaders::registration(), fiction::registration()]
}
