//! What an activity puts in the pages and the export that all rooms share.

use async_trait::async_trait;
use serde::Serialize;

use super::activity::HostedActivity;
use super::room::RoomOf;
use crate::base::failure::Result;
use crate::base::player::Player;
use crate::web::external_address::ExternalAddress;
use crate::web::frame::Frame;
use crate::web::notice::Notice;

#[async_trait(?Send)]
pub trait ActivityViews: HostedActivity {
    /// Draws the host's screen, which the whole class sees.
    fn draw_projector(frame: &Frame, room: &RoomOf<Self>, host: &Player, address: &ExternalAddress) -> Result<Drawn>;

    /// Draws the screen of a player who has a seat.
    fn draw_seat(frame: &Frame, room: &RoomOf<Self>, player: &Player) -> Result<Drawn>;

    /// Plays the move that a form on either screen has sent, and gives any notice for the pupil's page.
    ///
    /// The room itself takes a form whose `action` is `lock`, `unlock` or `finish`.
    async fn play_form(frame: &Frame, room: &RoomOf<Self>, player: &Player) -> Result<Option<Notice>>;

    /// The fields that a host's export adds to a room's listing. There is no room if it no longer opens.
    fn export_room(room: Option<&RoomOf<Self>>) -> impl Serialize;

    /// The fields that a pupil's export adds to their seat's id and nickname.
    fn export_pupil(pupil: &Self::Pupil) -> impl Serialize;
}

/// The live part of a page, for one version of a room.
pub struct Drawn {
    pub html: String,
    /// How soon a browser without JavaScript loads the page again, unless its reader may be typing.
    pub refresh_seconds: Option<i64>,
}
