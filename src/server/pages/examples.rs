//! The Python client and the example bots, which the guide to bots links to.

use actix_web::{HttpResponse, get, mime, web};

use crate::base::failure::{Failure, Result};
use crate::web::extract::Id;

pub fn routes(config: &mut web::ServiceConfig) {
    config.service(get_example);
}

#[get("/examples/{name}")]
async fn get_example(name: Id) -> Result<HttpResponse> {
    let source = match name.as_str() {
        "parlour.py" => include_str!("../../../examples/parlour.py"),
        "bot.py" => include_str!("../../../examples/bot.py"),
        "hangman_bot.py" => include_str!("../../../examples/hangman_bot.py"),
        "invaders_env.py" => include_str!("../../../examples/invaders_env.py"),
        _ => return Err(Failure::not_found("example")),
    };
    Ok(HttpResponse::Ok().content_type(mime::TEXT_PLAIN_UTF_8).body(source))
}
