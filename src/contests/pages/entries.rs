//! A pupil's page about a contest: how to enter, and what their entries have scored.

use actix_web::{HttpResponse, get, web};
use askama::Template;

use crate::base::failure::Result;
use crate::base::player::Player;
use crate::contests::Contest;
use crate::contests::entries::Entry;
use crate::web::extract::Id;
use crate::web::frame::{Frame, render};
use crate::web::notice::Notice;

pub fn routes(config: &mut web::ServiceConfig) {
    config.service(show_entries);
}

#[derive(Template)]
#[template(path = "contests/entries.html")]
struct EntriesPage<'a> {
    frame: &'a Frame,
    contest: &'a Contest,
    has_closed: bool,
    /// The address that a bot is given.
    site_url: String,
    entries: Vec<Entry>,
    /// Once it has closed, each leader's name and entry.
    leaders: Vec<(String, Entry)>,
}

impl EntriesPage<'_> {
    /// The token that has just been made, if one has.
    fn new_token(&self) -> Option<&str> {
        match &self.frame.notice {
            Some(Notice::TokenMade(token)) => Some(token),
            _ => None,
        }
    }
}

#[get("/assignments/{id}/entries")]
async fn show_entries(frame: Frame, pupil: Player, id: Id) -> Result<HttpResponse> {
    let frame = &frame.live();
    let site = &frame.site;
    let contest = &Contest::for_pupil(site, &pupil, &id).await?;
    let has_closed = contest.has_closed(site);
    let mut leaders = Vec::new();
    if has_closed {
        let ranking = contest.ranking(site).await?;
        leaders.extend(ranking.into_iter().filter(|it| it.is_leader).map(|it| (it.name, it.entry)));
    }
    let site_url = site.settings.url(&frame.request, "");
    let entries = contest.entries_of(site, pupil.id).await?;
    render(frame, &EntriesPage { frame, contest, has_closed, site_url, entries, leaders })
}
