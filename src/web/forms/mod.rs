//! What every request for a page passes through, so that a form has one effect however often it is sent.
//!
//! Each showing of a form has a random field. Whoever first sends it, filled in a certain way, claims it. A form that
//! changes something answers with a redirect, which is kept as a receipt and given to whoever sends the same again.

mod fields;
mod receipt;
pub mod store;

use actix_web::body::BoxBody;
use actix_web::dev::{ServiceRequest, ServiceResponse};
use actix_web::middleware::Next;
use actix_web::{Error, HttpRequest, Resource, guard, web};

use super::hang_ups::carry_through;
use super::identity::identify;
use super::site::Site;
use crate::base::failure::Result;
use receipt::{Sending, Standing};

pub use fields::{CARRIED, Fields, Form, ONCE, RESEND};

/// Finds who is asking, reads their form, and has it answered unless it has been already.
pub async fn receive(mut request: ServiceRequest, next: Next<BoxBody>) -> Result<ServiceResponse, Error> {
    let sending = match Box::pin(standing(&mut request)).await {
        Ok(Standing::Unguarded) => return next.call(request).await,
        Ok(Standing::First(sending)) => sending,
        Ok(Standing::Answered(answer)) => return Ok(request.into_response(answer)),
        Err(failure) => return Ok(request.error_response(failure)),
    };
    let answer = async move {
        let response = next.call(request).await?;
        sending.settle(&response).await;
        Ok(response)
    };
    // A second click makes the browser hang up on the first, which must still be carried through to its receipt.
    carry_through(answer).await
}

/// A route for an address that only takes a form. A refusal is shown there, so a browser may come back with a plain
/// GET. It is sent to the page that has the form, whose address is the same without its last part.
pub fn back_to_form(pattern: &str) -> Resource {
    web::resource(pattern).guard(guard::Get()).to(async |request: HttpRequest| {
        let (parent, _) = request.path().rsplit_once('/').unwrap_or_default();
        Site::of(&request).settings.links.redirect(parent)
    })
}

async fn standing(request: &mut ServiceRequest) -> Result<Standing> {
    let (payload, request) = (actix_web::HttpMessage::take_payload(request), request.request());
    let visitor = identify(request).await;
    if request.method().is_safe() {
        return visitor.map(|_| Standing::Unguarded);
    }
    // It is read even if the database is away, so that the page that says so can offer to send it again.
    let form = Form::read(request, payload).await?;
    visitor?;
    // A move needs no receipt, since a game is never again at the version that its form names.
    if form.text(ONCE).len() < 32 || form.has("version") {
        return Ok(Standing::Unguarded);
    }

    Sending::of(request, &form).await.claim(request).await
}
