//! The room that a request names.

use std::sync::Arc;

use actix_web::dev::Payload;
use actix_web::{FromRequest, HttpRequest};
use futures_util::future::LocalBoxFuture;

use super::activity::HostedActivity;
use super::errors::no_such_room;
use super::finding::Asker;
use super::room::{Room, RoomOf};
use crate::base::failure::{Failure, Result};
use crate::base::player::Player;
use crate::web::identity::identify;
use crate::web::site::Site;

/// A player, and the room whose code is in their path. They need not be in it.
pub struct AtRoom<A: HostedActivity>(pub Player, pub RoomOf<A>);

/// A player, and their own room, whose code is in their path.
pub struct Hosting<A: HostedActivity>(pub Player, pub RoomOf<A>);

/// The room with a code that whoever made a request has given. Unless they have an account, the rest of the request
/// draws on the room's share.
pub(super) async fn room_with_code(request: &HttpRequest, typed: &str) -> Result<Arc<Room>> {
    let site = Site::of(request);
    let player = identify(request).await?;
    let mut query = form_urlencoded::parse(request.query_string().as_bytes());
    let link_key = query.find(|(name, _)| name == "key").map(|(_, key)| key).unwrap_or_default();
    let asker = Asker { player: player.as_ref(), from: site.settings.client(request), link_key: &link_key };
    let room = site.rooms().find(asker, typed).await?;
    if !site.settings.has(room.info().game.0) {
        return Err(no_such_room());
    }
    if player.is_none_or(|player| player.guest) {
        room.owner().make_current();
    }
    Ok(room)
}

/// The room whose code is in a request's path.
pub(super) async fn room_in_path(request: &HttpRequest) -> Result<Arc<Room>> {
    room_with_code(request, request.match_info().query("code")).await
}

impl<A: HostedActivity> FromRequest for AtRoom<A> {
    type Error = Failure;
    type Future = LocalBoxFuture<'static, Result<Self>>;

    fn from_request(request: &HttpRequest, _: &mut Payload) -> Self::Future {
        let request = request.clone();
        Box::pin(async move {
            let player = Player::extract(&request).await?;
            let room = room_in_path(&request).await?;
            Ok(Self(player, RoomOf::new(room)?))
        })
    }
}

impl<A: HostedActivity> FromRequest for Hosting<A> {
    type Error = Failure;
    type Future = LocalBoxFuture<'static, Result<Self>>;

    fn from_request(request: &HttpRequest, _: &mut Payload) -> Self::Future {
        let found = AtRoom::<A>::extract(request);
        Box::pin(async move {
            let AtRoom(player, room) = found.await?;
            room.require_host(&player)?;
            Ok(Self(player, room))
        })
    }
}
