//! The teacher's table of a contest, with every game of each pupil's latest entry.

use actix_web::{HttpResponse, get, web};
use askama::Template;

use crate::base::failure::Result;
use crate::classes::access::OwnAssignment;
use crate::classes::store::classes::ClassRow;
use crate::contests::Contest;
use crate::contests::entries::Entry;
use crate::contests::standings::ContestStanding;
use crate::web::frame::{Frame, render};

pub fn routes(config: &mut web::ServiceConfig) {
    config.service(show_standings).service(show_pupil);
}

#[derive(Template)]
#[template(path = "contests/standings.html")]
struct StandingsPage<'a> {
    frame: &'a Frame,
    class: &'a ClassRow,
    contest: &'a Contest,
    standings: Vec<ContestStanding>,
    /// The names of those who have not entered.
    absent: Vec<String>,
}

#[derive(Template)]
#[template(path = "contests/pupil.html")]
struct PupilPage<'a> {
    frame: &'a Frame,
    class: &'a ClassRow,
    contest: &'a Contest,
    name: String,
    entries: Vec<Entry>,
}

#[get("/assignments/{id}/standings")]
async fn show_standings(frame: Frame, own: OwnAssignment) -> Result<HttpResponse> {
    let frame = &frame.live();
    let site = &frame.site;
    let class = &own.class;
    let contest = &Contest::of(site, own.assignment).await?;
    let standings = contest.standings(site).await?;
    let mut pupils = site.classes().marks_at(class, &contest.assignment).await?;
    pupils.retain(|it| it.mark.is_set && !it.mark.has_started());
    let absent = pupils.into_iter().map(|it| it.pupil.name).collect();
    render(frame, &StandingsPage { frame, class, contest, standings, absent })
}

#[get("/assignments/{id}/standings/{pupil}")]
async fn show_pupil(frame: Frame, own: OwnAssignment) -> Result<HttpResponse> {
    let frame = &frame.live();
    let site = &frame.site;
    let class = &own.class;
    let contest = &Contest::of(site, own.assignment).await?;
    let wanted = frame.request.match_info().query("pupil");
    let (pupil, name) = site.classes().pupil_marked_at(&contest.assignment, wanted).await?;
    let entries = contest.entries_of(site, pupil).await?;
    render(frame, &PupilPage { frame, class, contest, name, entries })
}
