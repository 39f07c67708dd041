//! A contest on the big screen: a bar for each entry while it is open, and then the podium.

use actix_web::{HttpResponse, get, web};
use askama::Template;
use askama::filters::Safe;

use crate::base::failure::Result;
use crate::classes::access::OwnAssignment;
use crate::contests::Contest;
use crate::contests::standings::ContestStanding;
use crate::web::frame::{Frame, render};

/// How many bars fit on a screen.
const BARS: usize = 12;
/// The width of a bar's picture, in its own units.
const WIDTH: f64 = 1000.0;

pub fn routes(config: &mut web::ServiceConfig) {
    config.service(show_screen);
}

#[derive(Template)]
#[template(path = "contests/screen.html")]
struct ScreenPage<'a> {
    frame: &'a Frame,
    contest: &'a Contest,
    has_closed: bool,
    standings: Vec<ContestStanding>,
    /// The winner's best game.
    replay: Safe<String>,
}

impl ScreenPage<'_> {
    /// How far along its bar a score is drawn. The scale has room for the widest spread.
    fn position(&self, score: f64) -> i64 {
        let tops = self.standings.iter().map(|it| it.entry.score + it.entry.spread);
        let highest = tops.fold(1.0, f64::max);
        (score.max(0.0) / highest * WIDTH) as i64
    }

    /// The length of a bar, and the two ends of the line that shows its spread.
    fn bar(&self, standing: &ContestStanding) -> (i64, i64, i64) {
        let mean = standing.entry.score;
        let spread = standing.entry.spread;
        (self.position(mean), self.position(mean - spread), self.position(mean + spread))
    }

    fn finished_count(&self) -> usize {
        self.standings.iter().filter(|it| it.entry.finished).count()
    }
}

#[get("/assignments/{id}/screen")]
async fn show_screen(frame: Frame, own: OwnAssignment) -> Result<HttpResponse> {
    let frame = &frame.live();
    let contest = &Contest::of(&frame.site, own.assignment).await?;
    let has_closed = contest.has_closed(&frame.site);
    let standings = contest.ranking(&frame.site).await?;
    let winner = standings.first().filter(|first| has_closed && first.is_leader);
    let watchable = winner.into_iter().flat_map(|winner| &winner.entry.games).filter(|game| game.has_session);
    let replay = match watchable.max_by_key(|game| game.score) {
        Some(best) => contest.game.replay_player(frame, &best.session_id).await?,
        None => String::new(),
    };
    render(frame, &ScreenPage { frame, contest, has_closed, standings, replay: Safe(replay) })
}
