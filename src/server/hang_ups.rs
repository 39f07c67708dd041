//! Work that must not stop halfway, as a handler otherwise does when its client hangs up.

use crate::base::failure::Failure;
use crate::base::request_id::RequestId;

/// Works an answer out to its end, whether or not anybody still waits for it.
pub async fn carry_through<T: 'static>(
    answer: impl Future<Output = actix_web::Result<T>> + 'static,
) -> actix_web::Result<T> {
    actix_web::rt::spawn(RequestId::inherited().during(answer)).await.map_err(Failure::fault)?
}
