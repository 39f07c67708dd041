//! The sheet of cards that a teacher has just made.

use actix_web::{HttpRequest, HttpResponse, get, web};
use askama::Template;
use askama::filters::Safe;

use crate::base::failure::Result;
use crate::base::player::Player;
use crate::classes::KindInfo;
use crate::classes::access::Teaching;
use crate::classes::cards::{Card, CardBatch};
use crate::classes::store::classes::ClassRow;
use crate::classes::store::pupils::PupilRow;
use crate::web::cookies::{CookieName, Lifetime};
use crate::web::external_address::{ExternalAddress, Reach};
use crate::web::frame::{Frame, render};
use crate::web::site::Site;

/// How many batches of cards a browser can print.
const MAX_BATCHES: usize = 40;

pub fn routes(config: &mut web::ServiceConfig) {
    config.service(show_cards);
}

#[derive(Template)]
#[template(path = "classes/cards.html")]
struct CardsPage<'a> {
    frame: &'a Frame,
    class: &'a ClassRow,
    address: ExternalAddress,
    /// Each with its QR code.
    cards: Vec<(Card, Safe<String>)>,
    kinds: Vec<KindInfo>,
}

/// Leads on to the sheet, with a new batch on it.
pub fn show_new_cards(request: &HttpRequest, class: &ClassRow, batch: &CardBatch) -> HttpResponse {
    let cookie = CookieName::Cards.read(request);
    let mut seeds = vec![batch.seed.as_str()];
    seeds.extend(cookie.split_terminator('.').take(MAX_BATCHES - 1));
    CookieName::Cards.set(request, seeds.join("."), Lifetime::Hour);
    Site::of(request).settings.links.redirect(&format!("{}/cards", class.path()))
}

/// The cards of a class that were made in this browser of late and still work, the latest first.
pub fn recent_cards(request: &HttpRequest, teacher: &Player, roster: &[PupilRow]) -> Vec<Card> {
    let cookie = CookieName::Cards.read(request);
    let seeds = cookie.split_terminator('.').take(MAX_BATCHES);
    seeds.flat_map(|seed| CardBatch::with_seed(teacher, seed).live_cards(roster)).take(roster.len()).collect()
}

#[get("/classes/{id}/cards")]
async fn show_cards(request: HttpRequest, frame: Frame, Teaching(teacher, class): Teaching) -> Result<HttpResponse> {
    let frame = &frame.translated().live();
    let address = ExternalAddress::of(&request);
    let roster = frame.site.classes().roster(&class).await?;
    let mut cards = Vec::new();
    for card in recent_cards(&request, &teacher, &roster) {
        let code = address.qr_svg(&card.path())?;
        cards.push((card, Safe(code)));
        // Other players' moves share this thread.
        tokio::task::yield_now().await;
    }
    let kinds = frame.site.assignment_kinds().map(|kind| kind.info()).collect();
    render(frame, &CardsPage { frame, class: &class, address, cards, kinds })
}
