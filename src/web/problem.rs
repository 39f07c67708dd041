//! Failures as HTTP answers: RFC 9457 problem documents.

use actix_web::http::{StatusCode, header};
use actix_web::{HttpResponse, HttpResponseBuilder, ResponseError};
use serde::Serialize;
use utoipa::ToSchema;

use crate::base::failure::{Failure, Kind, Mistake};

/// The media type of a problem document.
pub const PROBLEM_JSON: &str = "application/problem+json";

/// Every `code` that a problem can have.
pub const CODES: &str = "\
    account_needed admin_needed already_seated ambiguous archived changed_meanwhile class_room cross_site damaged \
    finished full in_contest internal invalid invitation_needed last_teacher name_taken nickname_barred \
    nickname_taken no_clues no_hint no_link no_round no_timer no_votes none_left not_finished not_for_pupils \
    not_found not_host not_json not_online not_open not_portable not_seated one_try overloaded own_account \
    partner_present quota_reached rate_limited room_locked round_open round_over site_full stale_turn stale_version \
    story_mistakes suspended tick_gap too_far_ahead too_fast too_large too_much_work unauthenticated unavailable \
    unplayable_story unreadable unreadable_list wrong_credentials wrong_method wrong_password wrong_seat_code \
    wrong_style";

/// Why a request was refused. Nothing was changed.
#[derive(Serialize, ToSchema)]
pub struct Problem<'a> {
    /// The HTTP status.
    status: u16,
    /// Its usual name.
    title: &'static str,
    /// What went wrong and what to do, for people.
    detail: &'a str,
    /// A stable name for programs, such as `stale_version`.
    code: &'static str,
    /// What is wrong in a refused file, line by line.
    #[serde(skip_serializing_if = "Option::is_none")]
    mistakes: Option<&'a [Mistake]>,
    /// With `too_fast`, how long to wait. `Retry-After` has it only in whole seconds.
    #[serde(skip_serializing_if = "Option::is_none")]
    retry_after_ms: Option<u64>,
}

impl ResponseError for Failure {
    fn status_code(&self) -> StatusCode {
        match self.kind {
            Kind::Unreadable => StatusCode::BAD_REQUEST,
            Kind::Unauthenticated => StatusCode::UNAUTHORIZED,
            Kind::Forbidden => StatusCode::FORBIDDEN,
            Kind::NotFound => StatusCode::NOT_FOUND,
            Kind::WrongMethod => StatusCode::METHOD_NOT_ALLOWED,
            Kind::Conflict | Kind::NotYet(_) => StatusCode::CONFLICT,
            Kind::TooLarge => StatusCode::PAYLOAD_TOO_LARGE,
            Kind::Invalid => StatusCode::UNPROCESSABLE_ENTITY,
            Kind::RateLimited(_) => StatusCode::TOO_MANY_REQUESTS,
            Kind::Unavailable => StatusCode::SERVICE_UNAVAILABLE,
            Kind::Fault => StatusCode::INTERNAL_SERVER_ERROR,
        }
    }

    fn error_response(&self) -> HttpResponse {
        let status = self.status_code();
        let problem = Problem {
            status: status.as_u16(),
            title: status.canonical_reason().unwrap_or_default(),
            detail: &self.detail,
            code: self.code,
            mistakes: if self.mistakes.is_empty() { None } else { Some(&self.mistakes) },
            retry_after_ms: match self.kind {
                Kind::NotYet(wait) => Some(wait.as_millis() as u64),
                _ => None,
            },
        };
        head(self).content_type(PROBLEM_JSON).json(problem)
    }
}

/// The status and headers of a failure's answer, whatever its body will be.
pub fn head(failure: &Failure) -> HttpResponseBuilder {
    let mut response = HttpResponse::build(failure.status_code());
    if let Some(seconds) = retry_after_seconds(failure.kind) {
        response.insert_header((header::RETRY_AFTER, seconds));
    }
    if failure.kind == Kind::Unauthenticated {
        response.insert_header((header::WWW_AUTHENTICATE, "Bearer"));
    }
    response
}

fn retry_after_seconds(kind: Kind) -> Option<u64> {
    match kind {
        Kind::RateLimited(wait) => Some(wait.as_secs()),
        Kind::NotYet(wait) => Some(wait.as_millis().div_ceil(1000).max(1) as u64),
        Kind::Unavailable => Some(1),
        _ => None,
    }
}
