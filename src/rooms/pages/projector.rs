//! The host's screen, which the whole class sees.

use actix_web::{HttpRequest, HttpResponse, web};

use super::live::{self, Screen};
use crate::base::failure::Result;
use crate::base::player::Player;
use crate::rooms::extract::{Hosting, room_in_path};
use crate::rooms::paths::{door_path, link_path};
use crate::rooms::{ActivityViews, RoomOf};
use crate::web::external_address::ExternalAddress;
use crate::web::frame::Frame;
use crate::web::site::Site;

pub fn routes<A: ActivityViews>(config: &mut web::ServiceConfig) {
    let path = A::INFO.host_path("{code}");
    config.route(&path, web::get().to(show_projector::<A>));
    config.route(&path, web::post().to(submit_form::<A>));
    config.route(&format!("{path}/events"), web::get().to(follow_projector::<A>));
    config.route(&format!("{path}/qr.svg"), web::get().to(get_qr_code::<A>));
}

fn show<A: ActivityViews>(
    request: &HttpRequest,
    frame: Frame,
    room: &RoomOf<A>,
    host: &Player,
) -> Result<HttpResponse> {
    let frame = &frame.translated().live();
    let drawn = A::draw_projector(frame, room, host, &ExternalAddress::of(request))?;
    live::show(frame, room, Screen::Projector, drawn)
}

async fn show_projector<A: ActivityViews>(request: HttpRequest, frame: Frame) -> Result<HttpResponse> {
    let room = RoomOf::<A>::new(room_in_path(&request).await?)?;
    match frame.viewer.clone() {
        Some(viewer) if room.is_hosted_by(&viewer) => show(&request, frame, &room, &viewer),
        // A host may well pass on the address of this page rather than the one on it.
        _ => Ok(frame.site.settings.links.redirect(&door_path(&room.code))),
    }
}

async fn submit_form<A: ActivityViews>(
    request: HttpRequest,
    frame: Frame,
    Hosting(host, room): Hosting<A>,
) -> Result<HttpResponse> {
    match live::submit(&frame, &room, &host).await {
        Ok(_) => Ok(frame.site.settings.links.redirect(&room.host_path())),
        Err(failure) => show(&request, frame.refusing(failure), &room, &host),
    }
}

async fn follow_projector<A: ActivityViews>(
    request: HttpRequest,
    Hosting(host, room): Hosting<A>,
) -> Result<HttpResponse> {
    let address = ExternalAddress::of(&request);
    live::follow(&request, &room, host, move |frame, room, host| {
        A::draw_projector(frame, &RoomOf::new(room.clone())?, host, &address)
    })
}

async fn get_qr_code<A: ActivityViews>(request: HttpRequest, Hosting(_, room): Hosting<A>) -> Result<HttpResponse> {
    let link = link_path(Site::of(&request), &room.code);
    ExternalAddress::of(&request).qr_code(&link)
}
