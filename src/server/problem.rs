//! Failures as HTTP answers: RFC 9457 problem documents.

use actix_web::http::{StatusCode, header};
use actix_web::{HttpResponse, HttpResponseBuilder, ResponseError};
use serde::Serialize;
use utoipa::ToSchema;

use crate::base::failure::{Failure, Kind, Mistake};

/// The media type of a problem document.
pub const PROBLEM_JSON: &str = "application/problem+json";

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
}

impl ResponseError for Failure {
    fn status_code(&self) -> StatusCode {
        match self.kind {
            Kind::Unreadable => StatusCode::BAD_REQUEST,
            Kind::Unauthenticated => StatusCode::UNAUTHORIZED,
            Kind::Forbidden => StatusCode::FORBIDDEN,
            Kind::NotFound => StatusCode::NOT_FOUND,
            Kind::WrongMethod => StatusCode::METHOD_NOT_ALLOWED,
            Kind::Conflict => StatusCode::CONFLICT,
            Kind::TooLarge => StatusCode::PAYLOAD_TOO_LARGE,
            Kind::Invalid => StatusCode::UNPROCESSABLE_ENTITY,
            Kind::TooSoon(_) => StatusCode::TOO_MANY_REQUESTS,
            Kind::Unavailable => StatusCode::SERVICE_UNAVAILABLE,
            Kind::Fault => StatusCode::INTERNAL_SERVER_ERROR,
        }
    }

    fn error_response(&self) -> HttpResponse {
        let (status, mistakes) = (self.status_code(), Some(&self.mistakes[..]).filter(|it| !it.is_empty()));
        let title = status.canonical_reason().unwrap_or_default();
        let problem = Problem { status: status.as_u16(), title, detail: &self.detail, code: self.code, mistakes };
        head(self).content_type(PROBLEM_JSON).json(problem)
    }
}

/// The status and headers of a failure's answer, whatever its body will be.
pub fn head(failure: &Failure) -> HttpResponseBuilder {
    let mut response = HttpResponse::build(failure.status_code());
    match failure.kind {
        Kind::TooSoon(wait) => response.insert_header((header::RETRY_AFTER, wait.as_secs())),
        Kind::Unavailable => response.insert_header((header::RETRY_AFTER, 1)),
        Kind::Unauthenticated => response.insert_header((header::WWW_AUTHENTICATE, "Bearer")),
        _ => &mut response,
    };
    response
}
