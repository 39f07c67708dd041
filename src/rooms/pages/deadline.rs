//! Moving a room's closing time, which also opens a room that has ended.

use actix_web::{HttpResponse, web};
use parlour_room::RoomAction;

use crate::base::deadline;
use crate::base::failure::{Failure, Result};
use crate::base::locale::Message;
use crate::rooms::HostedActivity;
use crate::rooms::extract::Hosting;
use crate::web::frame::Frame;
use crate::web::notice::Notice;

pub fn routes<A: HostedActivity>(config: &mut web::ServiceConfig) {
    config.route(&format!("{}/deadline", A::INFO.host_path("{code}")), web::post().to(move_deadline::<A>));
}

async fn move_deadline<A: HostedActivity>(frame: Frame, Hosting(host, room): Hosting<A>) -> Result<HttpResponse> {
    let missing = || Failure::invalid_translatable(Message::new("error-closing-time"));
    let wanted = frame.sent_time("closes_at")?.ok_or_else(missing)?;
    let closes_at = deadline::check(wanted, frame.site.store.clock.now())?;
    frame.site.rooms().manage(&room, &host, RoomAction::Reschedule(closes_at)).await?;
    Ok(Notice::Saved.on(&frame.request, &format!("{}/results", room.host_path())))
}
