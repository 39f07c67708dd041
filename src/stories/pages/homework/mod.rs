//! The pages of story assignments. They are in English, as the editor is.

mod marking;
mod pupil;
mod reading;
mod setting;

use actix_web::web::ServiceConfig;

pub fn routes(config: &mut ServiceConfig) {
    config.configure(setting::routes).configure(pupil::routes);
    config.configure(marking::routes).configure(reading::routes);
}
