//! The built binary, tested from outside: through HTTP, its command line, and its database.

mod accounts;
mod admin_log;
mod admins;
mod bests;
mod bounds;
mod compatibility;
mod coop;
mod damage;
mod databases;
mod durability;
mod errors;
mod fiction;
mod forms;
mod frotz;
mod generated_clients;
mod hangman;
mod invaders;
mod languages;
mod layout;
mod manual;
mod neighbours;
mod operations;
mod outages;
mod pages;
mod policies;
mod postgres;
mod proxy;
mod quotas;
mod release_1_program;
mod results;
mod room_pages;
mod room_streams;
mod rooms;
mod scores;
mod sharing;
#[path = "../support/mod.rs"]
mod support;
mod terminal;
mod zcode;

use support::{column, id};
