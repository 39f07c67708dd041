//! The pages of stories.

mod editor;
mod reading;
mod shelf;
mod story_map;
mod styles;

use actix_web::web::ServiceConfig;

pub fn routes(config: &mut ServiceConfig) {
    reading::routes(config);
    shelf::routes(config);
    editor::routes(config);
}
