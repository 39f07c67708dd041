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
use actix_web::{Error, HttpMessage, HttpRequest, Resource, guard, web};

use super::identity::identify;
use super::site::Site;
use super::tasks::run_to_completion;
use crate::base::failure::Result;
use receipt::{FormStatus, Submission};

pub use fields::{CARRIED, Fields, Form, ONCE, RESEND};

/// A shorter value could be guessed, and with it the key of the form's receipt.
const MIN_ONCE_BYTES: usize = 32;

/// Finds who is asking, reads their form, and has it answered unless it has been already.
pub async fn receive(mut request: ServiceRequest, next: Next<BoxBody>) -> Result<ServiceResponse, Error> {
    let submission = match Box::pin(find_status(&mut request)).await {
        Ok(FormStatus::NeedsNoReceipt) => return next.call(request).await,
        Ok(FormStatus::First(submission)) => submission,
        Ok(FormStatus::Answered(answer)) => return Ok(request.into_response(answer)),
        Err(failure) => return Ok(request.error_response(failure)),
    };
    let answer = async move {
        let response = next.call(request).await?;
        submission.settle(&response).await;
        Ok(response)
    };
    // A second click makes the browser hang up on the first, which must still be carried through to its receipt.
    run_to_completion(answer).await
}

/// A route for an address that only takes a form. A refusal is shown there, so a browser may come back with a plain
/// GET. It is sent to the page that has the form, whose address is the same without its last part.
pub fn back_to_form(pattern: &str) -> Resource {
    web::resource(pattern).guard(guard::Get()).to(async |request: HttpRequest| {
        let (parent, _) = request.path().rsplit_once('/').unwrap_or_default();
        Site::of(&request).settings.links.redirect(parent)
    })
}

async fn find_status(request: &mut ServiceRequest) -> Result<FormStatus> {
    let payload = request.take_payload();
    let request = request.request();
    let visitor = identify(request).await;
    if request.method().is_safe() {
        visitor?;
        return Ok(FormStatus::NeedsNoReceipt);
    }
    // The form is read even if the database is away, so that the page that says so can offer to send it again.
    let form = Form::read(request, payload).await?;
    visitor?;
    // A move needs no receipt, since a game is never again at the version that its form names.
    let is_move = form.has("version");
    if is_move || form.text(ONCE).len() < MIN_ONCE_BYTES {
        return Ok(FormStatus::NeedsNoReceipt);
    }

    let submission = Submission::of(request, &form).await;
    submission.claim(request).await
}
