//! What every feature's routes and pages are made with: errors, forms, links, cookies and the page frame.

pub mod admin_pages;
pub mod answers;
pub mod assets;
pub mod body;
pub mod body_reader;
pub mod cookies;
pub mod cors;
pub mod described;
pub mod external_address;
pub mod extract;
pub mod feature;
pub mod forms;
pub mod frame;
pub mod game;
pub mod identity;
pub mod language;
pub mod links;
pub mod moderation;
pub mod notice;
pub mod paging;
pub mod problem;
pub mod proxies;
pub mod settings;
pub mod site;
pub mod stream;
pub mod tasks;
mod times;
