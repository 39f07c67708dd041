//! The pages of practice. Each step is a page of its own, so that they work without JavaScript.

mod class;
mod overview;
mod sitting;

use actix_web::web::ServiceConfig;
use parlour_practice::Stage;

use crate::base::locale::Message;

pub use overview::home_part;

const PATH: &str = "/practice";

pub fn routes(config: &mut ServiceConfig) {
    config.configure(overview::routes).configure(sitting::routes).configure(class::routes);
}

/// A stage's class in the stylesheet.
fn stage_class(stage: Stage) -> &'static str {
    match stage {
        Stage::New => "new",
        Stage::Learning => "learning",
        Stage::Known => "known",
    }
}

fn stage_name(stage: Stage) -> Message {
    match stage {
        Stage::New => Message::new("practice-new"),
        Stage::Learning => Message::new("practice-learning"),
        Stage::Known => Message::new("practice-known"),
    }
}
