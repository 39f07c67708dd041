//! The pages of stories.

mod editor;
mod following;
mod homework;
mod lettering;
mod panel;
mod panel_forms;
mod pictures;
mod reading;
mod saves;
mod shelf;
pub mod story_map;
pub mod styles;
mod turns;

use actix_web::web::ServiceConfig;

pub use following::following_path;

pub fn routes(config: &mut ServiceConfig) {
    reading::routes(config);
    panel_forms::routes(config);
    following::routes(config);
    pictures::routes(config);
    saves::routes(config);
    shelf::routes(config);
    editor::routes(config);
    homework::routes(config);
}
