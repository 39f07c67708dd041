//! The pages of stories.

mod editor;
mod reading;
mod shelf;
mod story_map;
mod typesetting;

use actix_web::web::ServiceConfig;

pub fn routes(config: &mut ServiceConfig) {
    reading::routes(config);
    shelf::routes(config);
    editor::routes(config);
}
