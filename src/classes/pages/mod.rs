//! The pages of classes. Those for teachers are in English, and those for pupils in every language.

mod assignment;
mod boards;
mod cards;
mod chart;
mod classes;
mod enrol;
mod gradebook;
pub mod parts;
mod pupil;
mod register;
mod roster;
mod settings;
mod words;

use actix_web::web::ServiceConfig;

use super::store::classes::ClassRow;
use crate::web::site::Site;

impl ClassRow {
    /// The pages that a teacher moves between, each by its path and its name.
    pub fn tabs(&self, site: &Site) -> Vec<(String, &'static str)> {
        let mut tabs =
            vec![("", "Work"), ("/pupils", "Pupils"), ("/gradebook", "Gradebook"), ("/words", "Hardest words")];
        tabs.extend(site.assignment_kinds().filter_map(|kind| kind.info().tab));
        if self.has_boards {
            tabs.push(("/boards", "Boards"));
        }
        tabs.push(("/settings", "Settings"));
        tabs.into_iter().map(|(part, name)| (self.path() + part, name)).collect()
    }
}

pub fn routes(config: &mut ServiceConfig) {
    // The form for a new class comes before the class whose id would be `new`.
    config.configure(register::routes).configure(classes::routes).configure(settings::routes);
    config.configure(roster::routes).configure(cards::routes).configure(pupil::routes).configure(enrol::routes);
    config.configure(assignment::routes).configure(gradebook::routes).configure(words::routes);
    config.configure(boards::routes);
}
