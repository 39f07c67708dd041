//! Hangman and the spelling test in a room: opening a lesson, its moves, its screens and its results.

mod activity;
mod api;
mod assigning;
mod assigning_page;
mod errors;
mod forms;
mod listing;
mod opening;
mod projector;
mod pupil;
mod results;
mod results_api;
mod results_page;
mod seats_api;
mod setup;
mod spelling_api;
mod spelling_options;
mod spelling_pages;
mod spelling_seat;
mod styles;
mod view;

use actix_web::web;
use parlour_hangman::lesson::Lesson;
use utoipa_actix_web::service_config::ServiceConfig;

use crate::rooms::{self, RoomOf};

pub use assigning::ASSIGNMENT_KINDS;
pub use styles::ActivityKind;

type LessonRoom = RoomOf<Lesson>;
type AtLesson = rooms::extract::AtRoom<Lesson>;
type HostingLesson = rooms::extract::Hosting<Lesson>;

/// Adds the routes under `/api/v1`.
pub fn api_routes(config: &mut ServiceConfig) {
    config.configure(api::routes).configure(seats_api::routes).configure(results_api::routes);
    config.configure(spelling_api::routes);
}

pub fn pages(config: &mut web::ServiceConfig) {
    // The form for a new room comes before the room whose code would be `new`.
    setup::routes(config);
    assigning_page::routes(config);
    results_page::routes(config);
    spelling_pages::routes(config);
    rooms::pages::host_routes::<Lesson>(config);
}
