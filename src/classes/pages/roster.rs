//! A class's pupils: their cards, moving them, and letting in those who have asked to join.

use actix_web::{HttpResponse, get, post, web};
use askama::Template;

use super::cards::{recent_cards, show_new_cards};
use crate::base::code::grouped;
use crate::base::failure::{Failure, Result};
use crate::base::player::{Player, PlayerId};
use crate::classes::access::Teaching;
use crate::classes::cards::CardBatch;
use crate::classes::managing::ClassSettings;
use crate::classes::roster::Pupil;
use crate::classes::store::classes::ClassRow;
use crate::classes::store::pupils::PupilRow;
use crate::web::external_address::ExternalAddress;
use crate::web::frame::{Frame, render};
use crate::web::notice::Notice;

pub fn routes(config: &mut web::ServiceConfig) {
    config.service(show_roster).service(change_roster);
}

#[derive(Template)]
#[template(path = "classes/roster.html")]
struct RosterPage<'a> {
    frame: &'a Frame,
    class: &'a ClassRow,
    address: ExternalAddress,
    pupils: Vec<PupilRow>,
    applicants: Vec<Pupil>,
    /// The teacher's other classes, to which pupils can be moved.
    others: Vec<ClassRow>,
    /// How many cards this browser can still print.
    printable_count: usize,
}

async fn show(frame: Frame, teacher: &Player, class: &ClassRow) -> Result<HttpResponse> {
    let frame = &frame.live();
    let classes = frame.site.classes();
    let pupils = classes.roster(class).await?;
    let mut others = classes.of(teacher).await?;
    others.retain(|other| other.id != class.id && !other.is_archived());
    let page = RosterPage {
        frame,
        class,
        address: ExternalAddress::of(&frame.request),
        printable_count: recent_cards(&frame.request, teacher, &pupils).len(),
        applicants: classes.applicants(class).await?,
        pupils,
        others,
    };
    render(frame, &page)
}

#[get("/classes/{id}/pupils")]
async fn show_roster(frame: Frame, Teaching(teacher, class): Teaching) -> Result<HttpResponse> {
    show(frame, &teacher, &class).await
}

#[post("/classes/{id}/pupils")]
async fn change_roster(frame: Frame, Teaching(teacher, class): Teaching) -> Result<HttpResponse> {
    match act(&frame, &teacher, &class).await {
        Err(failure) => show(frame.refusing(failure), &teacher, &class).await,
        answer => answer,
    }
}

async fn act(frame: &Frame, teacher: &Player, class: &ClassRow) -> Result<HttpResponse> {
    let Frame { site, form, request, .. } = frame;
    let classes = site.classes();
    let chosen: Vec<PlayerId> = if form.has("everyone") {
        classes.pupils(class).await?.iter().map(|pupil| pupil.id).collect()
    } else {
        form.texts("pupil").filter_map(|id| id.parse().ok()).collect()
    };
    let batch = CardBatch::new(teacher);
    match form.text("action") {
        "cards" => {
            classes.replace_cards(site.accounts(), teacher, class, &chosen, &batch).await?;
            return Ok(show_new_cards(request, class, &batch));
        }
        "admit" => {
            classes.admit(site.accounts(), teacher, class, &chosen, &batch).await?;
            return Ok(show_new_cards(request, class, &batch));
        }
        "turn_away" => classes.turn_away(teacher, class, &chosen).await?,
        "move" => {
            classes.move_pupils(site.accounts(), teacher, class, &chosen, form.text("to")).await?;
        }
        action @ ("open" | "close") => {
            let settings = ClassSettings { enrolling: Some(action == "open"), ..ClassSettings::default() };
            classes.change(site.accounts(), teacher, class, &settings).await?;
        }
        _ => return Err(Failure::invalid("Press one of the page's buttons.")),
    }
    Ok(Notice::Saved.on(request, &format!("{}/pupils", class.path())))
}
