//! Work that must not stop halfway, as a handler otherwise does when its client hangs up.

use tokio::task::JoinHandle;

use crate::base::failure::Failure;
use crate::base::request_id::RequestId;
use crate::base::shares::Owner;

/// Finishes an answer even if its client has hung up.
pub async fn run_to_completion<T: 'static>(
    answer: impl Future<Output = actix_web::Result<T>> + 'static,
) -> actix_web::Result<T> {
    spawn_for_request(answer).await.map_err(Failure::fault)?
}

/// Goes on with a request's work in a task of its own, under the same id and in the same share.
pub fn spawn_for_request<T: 'static>(work: impl Future<Output = T> + 'static) -> JoinHandle<T> {
    actix_web::rt::spawn(RequestId::inherited().during(Owner::current().during(work)))
}
