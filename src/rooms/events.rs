//! A room as server-sent events. An event is made only when the connection can take it, so an unread stream holds
//! one buffer, and when it is read again it goes straight to the latest version.

use std::sync::Arc;
use std::time::Duration;

use actix_web::http::header::{self, ContentEncoding};
use actix_web::web::Bytes;
use actix_web::{HttpMessage, HttpRequest, HttpResponse, mime};
use futures_util::stream;
use tokio::time::Instant;

use super::following::{Follower, News};
use super::room::Room;
use crate::base::failure::{Failure, Result};
use crate::base::keyed_semaphore::KeyedPermit;
use crate::base::player::Player;
use crate::web::site::{Site, SiteData};

/// The longest silence. It keeps proxies from hanging up, and shows both ends that the line still works.
const HEARTBEAT: Duration = Duration::from_secs(4);
/// How often the follower's token is looked at again.
const RECHECK: Duration = Duration::from_secs(30);

/// What is sent when there is nothing to say.
#[derive(Clone, Copy)]
pub enum Heartbeat {
    /// A comment, which programs pass over.
    Silent,
    /// An event named `beat`, since a page's script is never told of comments.
    Named,
}

struct Feed<Show> {
    site: SiteData,
    follower: Follower,
    heartbeat: Heartbeat,
    show: Show,
    recheck_at: Instant,
}

/// Answers with a stream. `show` gives one line of data for a version, or none if its reader would see no difference.
pub fn follow(
    request: &HttpRequest,
    room: &Room,
    player: Player,
    heartbeat: Heartbeat,
    show: impl FnMut(Arc<Room>, &Player) -> Result<Option<String>> + 'static,
) -> Result<HttpResponse> {
    let site = Site::of(request).clone();
    let follower = site.rooms().follow(room, player)?;
    // Streams have a limit of their own, and must not use up the player's turns at other requests.
    request.extensions_mut().remove::<KeyedPermit>();
    let feed = Feed { site, follower, heartbeat, show, recheck_at: Instant::now() + RECHECK };
    let events = stream::try_unfold(feed, async |mut feed| {
        let event = feed.next().await?;
        Ok::<_, Failure>(event.map(|event| (event, feed)))
    });
    Ok(HttpResponse::Ok()
        .content_type(mime::TEXT_EVENT_STREAM)
        .insert_header(ContentEncoding::Identity)
        .insert_header((header::CACHE_CONTROL, "no-store, no-transform"))
        .insert_header(("x-accel-buffering", "no"))
        .streaming(events))
}

impl<Show: FnMut(Arc<Room>, &Player) -> Result<Option<String>>> Feed<Show> {
    async fn next(&mut self) -> Result<Option<Bytes>> {
        let until = Instant::now() + HEARTBEAT;
        if self.has_signed_out().await {
            return Ok(None);
        }
        while Instant::now() < until {
            match self.site.rooms().news(&mut self.follower, until).await {
                News::Over => return Ok(None),
                News::Quiet => break,
                News::Changed(room) => {
                    if let Some(data) = (self.show)(room, &self.follower.player)? {
                        return Ok(Some(format!("data: {data}\n\n").into()));
                    }
                }
            }
        }
        Ok(Some(Bytes::from_static(match self.heartbeat {
            Heartbeat::Silent => b":\n\n",
            Heartbeat::Named => b"event: beat\ndata:\n\n",
        })))
    }

    async fn has_signed_out(&mut self) -> bool {
        if Instant::now() < self.recheck_at {
            return false;
        }
        self.recheck_at = Instant::now() + RECHECK;
        matches!(self.site.accounts().is_still_signed_in(&self.follower.player).await, Ok(false))
    }
}
