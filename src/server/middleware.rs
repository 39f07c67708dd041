//! What every request passes through: the site's path, the cross-site check, error pages, security headers, the log
//! and the metrics.

use std::pin::Pin;
use std::rc::Rc;
use std::task::{Context, Poll};
use std::time::{Duration, Instant};

use actix_web::body::{BodySize, BodyStream, BoxBody, MessageBody};
use actix_web::dev::{ServiceRequest, ServiceResponse};
use actix_web::http::Method;
use actix_web::http::header::{self, HeaderMap, HeaderName, HeaderValue};
use actix_web::middleware::Next;
use actix_web::{Error, HttpMessage, HttpRequest, HttpResponse, ResponseError, web};
use futures_util::stream;

use super::connections::Connection;
use super::{mount, pages};
use crate::base::failure::{Failure, Kind};
use crate::base::keyed_semaphore::KeyedPermit;
use crate::base::request_id::RequestId;
use crate::base::shares::Owner;
use crate::web::cookies::CookieChange;
use crate::web::forms::Form;
use crate::web::site::Site;
use crate::web::{body_reader, cors};

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; \
    form-action 'self'; base-uri 'none'; frame-ancestors 'none'";
/// An answer of up to this many bytes goes straight into its connection's buffer.
const SHORT_ANSWER: u64 = 32 << 10;

/// Lets an answer go uncompressed, rather than be refused, when gzip is not on offer.
pub async fn allow_uncompressed<Body: MessageBody>(
    mut request: ServiceRequest,
    next: Next<Body>,
) -> Result<ServiceResponse<Body>, Error> {
    let accepts_gzip = |value: &HeaderValue| value.to_str().is_ok_and(|codings| codings.contains("gzip"));
    if !request.headers().get(header::ACCEPT_ENCODING).is_some_and(accepts_gzip) {
        request.headers_mut().remove(header::ACCEPT_ENCODING);
    }
    next.call(request).await
}

/// Answers a request, and makes the answer fit to send.
pub async fn handle(mut request: ServiceRequest, next: Next<BoxBody>) -> Result<ServiceResponse, Error> {
    let started = Instant::now();
    let id = RequestId::random();
    let is_head = request.method() == Method::HEAD;
    if is_head {
        // The connection remembers that it was a HEAD, and leaves the body out.
        request.head_mut().method = Method::GET;
    }
    let site = Site::of(request.request()).clone();
    let response = match early_answer(&site, &mut request) {
        Ok(None) => {
            let owner = Owner::Address(site.settings.client(request.request()));
            id.during(owner.during(answer(request, next))).await?
        }
        Ok(Some(answer)) => request.into_response(answer),
        Err(failure) => request.error_response(failure),
    };
    body_reader::drain(response.request()).await;

    let mut response = render_error(response);
    finish_headers(&mut response, id)?;
    record(&site, &response, id, started.elapsed());
    Ok(finish_body(response, is_head))
}

/// Has a route answer a request, and counts its connection if connections are limited.
async fn answer(request: ServiceRequest, next: Next<BoxBody>) -> Result<ServiceResponse, Error> {
    match request.conn_data::<Rc<Connection>>().cloned() {
        Some(connection) => connection.during(next.call(request)).await,
        None => next.call(request).await,
    }
}

/// Takes the site's path off a request, and gives the answer to one that no route is to see.
fn early_answer(site: &Site, request: &mut ServiceRequest) -> Result<Option<HttpResponse>, Failure> {
    if let Some(redirect) = mount::enter(&site.settings.links, request)? {
        return Ok(Some(redirect));
    }
    cors::check_request(request.request())
}

fn finish_headers(response: &mut ServiceResponse, id: RequestId) -> Result<(), Error> {
    let request = response.request().clone();
    let headers = response.headers_mut();
    add_common_headers(headers, id);
    cors::add_headers(&request, headers);
    // A handler sets this to make the compressor leave its answer alone. It is not meant for clients.
    if headers.get(header::CONTENT_ENCODING).is_some_and(|coding| coding == "identity") {
        headers.remove(header::CONTENT_ENCODING);
    }
    for change in CookieChange::pending(&request) {
        response.response_mut().add_cookie(&change.cookie(&request))?;
    }
    Ok(())
}

/// Writes an answer to the log and the metrics.
fn record(site: &Site, response: &ServiceResponse, id: RequestId, took: Duration) {
    let request = response.request();
    let status = response.status();
    // A path can hold the id that lets a stranger play a list, so only its pattern is recorded.
    let route = request.match_pattern().unwrap_or_else(|| "unmatched".into());
    let is_routine_success = status.is_success() && is_routine(request, &route);
    if !is_routine_success {
        tracing::info!(%id, method = %request.method(), %route, status = status.as_u16(), ms = took.as_millis());
    }
    site.metrics().record(route, status.as_u16(), took);
}

/// Makes a long body hold on to what its request has reserved, and empties a stream that answers a HEAD.
fn finish_body(response: ServiceResponse, is_head: bool) -> ServiceResponse {
    match response.response().body().size() {
        BodySize::None | BodySize::Sized(..=SHORT_ANSWER) => response,
        BodySize::Stream if is_head => {
            // A stream is read to its end even when none of it is sent, and a room's events have no end.
            let nothing = BodyStream::new(stream::empty::<Result<web::Bytes, Error>>());
            response.map_body(|_, _| nothing.boxed())
        }
        _ => {
            let form = Form::of(response.request());
            let permit = response.request().extensions_mut().remove();
            response.map_body(|_, body| HeldBody { body, _permit: permit, _form: form }.boxed())
        }
    }
}

/// The patterns of the routes that are called many times a second.
pub struct HotPatterns(pub Vec<&'static str>);

/// Whether a route is asked for so often that the log leaves out its successes.
fn is_routine(request: &HttpRequest, route: &str) -> bool {
    let is_hot = request.app_data::<HotPatterns>().is_some_and(|hot| hot.0.contains(&route));
    is_hot || matches!(route, "/healthz" | "/metrics")
}

/// A long answer counts among its player's requests until it is sent, so that unread ones cannot pile up.
struct HeldBody {
    body: BoxBody,
    _permit: Option<KeyedPermit>,
    /// The body may be showing the posted form again, whose memory must stay reserved.
    _form: Form,
}

impl MessageBody for HeldBody {
    type Error = <BoxBody as MessageBody>::Error;

    fn size(&self) -> BodySize {
        self.body.size()
    }

    fn poll_next(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<Option<Result<web::Bytes, Self::Error>>> {
        Pin::new(&mut self.body).poll_next(context)
    }
}

/// Gives an error, the framework's too, the form that its asker can read.
fn render_error(response: ServiceResponse) -> ServiceResponse {
    let Some(error) = response.response().error() else { return response };
    let failure = match (error.as_error::<Failure>(), response.status().as_u16()) {
        (Some(failure), _) => failure.clone(),
        (None, 404) => Failure::not_found("page"),
        (None, 400..500) => {
            Failure::new(Kind::Unreadable, "unreadable", format!("The request could not be read: {error}."))
        }
        (None, _) => Failure::fault(error),
    };
    let path = response.request().path();
    let is_for_programs = path.starts_with("/api/") || matches!(path, "/api" | "/healthz" | "/metrics");
    let answer =
        if is_for_programs { failure.error_response() } else { pages::failure::show(response.request(), &failure) };
    response.into_response(answer)
}

fn add_common_headers(headers: &mut HeaderMap, request_id: RequestId) {
    for (name, value) in [
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::X_FRAME_OPTIONS, "DENY"),
        // `no-referrer` would make browsers send `Origin: null` with the site's own forms.
        (header::REFERRER_POLICY, "same-origin"),
    ] {
        headers.insert(name, HeaderValue::from_static(value));
    }
    if !headers.contains_key(header::CACHE_CONTROL) {
        headers.insert(header::CACHE_CONTROL, HeaderValue::from_static("no-store"));
    }
    if let Ok(id) = HeaderValue::try_from(request_id.to_string()) {
        headers.insert(HeaderName::from_static("x-request-id"), id);
    }
}
