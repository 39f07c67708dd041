//! The pages of hangman and its lists.

pub mod board;
mod game;
mod invitation;
mod list;
mod list_choices;
mod list_controls;
mod list_editor;
mod list_sheet;
mod list_upload;
pub mod spelling;
mod welcome;

use actix_web::web::ServiceConfig;

pub fn routes(config: &mut ServiceConfig) {
    welcome::routes(config);
    invitation::routes(config);
    game::routes(config);
    // The upload form comes before the list whose id would be `new`.
    list_upload::routes(config);
    list::routes(config);
    list_editor::routes(config);
    list_sheet::routes(config);
}
