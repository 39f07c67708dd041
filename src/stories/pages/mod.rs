//! The pages of stories.

mod editor;
mod homework;
mod reading;
mod shelf;
pub mod story_map;
pub mod styles;

use actix_web::web::ServiceConfig;

pub fn routes(config: &mut ServiceConfig) {
    reading::routes(config);
    shelf::routes(config);
    editor::routes(config);
    homework::routes(config);
}
