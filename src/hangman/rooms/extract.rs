//! The room that a request's path names.

use std::sync::Arc;

use actix_web::dev::Payload;
use actix_web::{FromRequest, HttpRequest};
use futures_util::future::LocalBoxFuture;

use crate::base::failure::{Failure, Result};
use crate::base::player::Player;
use crate::rooms::{Asker, Room};
use crate::web::identity::identify;
use crate::web::site::Site;

/// A player, and the room whose code is in their path. They need not be in it.
pub struct AtRoom(pub Player, pub Arc<Room>);

/// The same, where the room is the player's own.
pub struct Hosting(pub Player, pub Arc<Room>);

/// The room with a code that whoever made a request has given. Unless they are a member, they go on in its share.
pub async fn find(request: &HttpRequest, typed: &str) -> Result<Arc<Room>> {
    let site = Site::of(request);
    let player = identify(request).await?;
    let mut query = form_urlencoded::parse(request.query_string().as_bytes());
    let link_key = query.find(|(name, _)| name == "key").map(|(_, key)| key).unwrap_or_default();
    let asker = Asker { player: player.as_ref(), from: site.settings.client(request), link_key: &link_key };
    let room = site.rooms().find(asker, typed).await?;
    if player.is_none_or(|player| player.guest) {
        room.owner().make_current();
    }
    Ok(room)
}

/// The same, for the code in its path.
pub async fn room_in_path(request: &HttpRequest) -> Result<Arc<Room>> {
    find(request, request.match_info().query("code")).await
}

impl FromRequest for AtRoom {
    type Error = Failure;
    type Future = LocalBoxFuture<'static, Result<Self>>;

    fn from_request(request: &HttpRequest, _: &mut Payload) -> Self::Future {
        let request = request.clone();
        Box::pin(async move { Ok(Self(Player::extract(&request).await?, room_in_path(&request).await?)) })
    }
}

impl FromRequest for Hosting {
    type Error = Failure;
    type Future = LocalBoxFuture<'static, Result<Self>>;

    fn from_request(request: &HttpRequest, _: &mut Payload) -> Self::Future {
        let found = AtRoom::extract(request);
        Box::pin(async move {
            let AtRoom(player, room) = found.await?;
            room.require_host(&player).map(|()| Self(player, room))
        })
    }
}
