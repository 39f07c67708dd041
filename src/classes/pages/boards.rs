//! A class's own leaderboards, for its pupils and its teachers.

use actix_web::{HttpResponse, get, web};
use askama::Template;

use crate::base::failure::Result;
use crate::base::player::Player;
use crate::classes::boards::{BoardsQuery, ClassBoard};
use crate::classes::store::classes::ClassRow;
use crate::scores::store::boards::Period;
use crate::web::extract::{Id, Query};
use crate::web::frame::{Frame, render};

pub fn routes(config: &mut web::ServiceConfig) {
    config.service(show_boards);
}

#[derive(Template)]
#[template(path = "classes/boards.html")]
struct BoardsPage<'a> {
    frame: &'a Frame,
    class: &'a ClassRow,
    period: Period,
    /// Those that anyone is on.
    boards: Vec<ClassBoard>,
}

#[get("/classes/{id}/boards")]
async fn show_boards(frame: Frame, viewer: Player, id: Id, Query(query): Query<BoardsQuery>) -> Result<HttpResponse> {
    let frame = &frame.translated().live();
    let classes = frame.site.classes();
    let class = &classes.with_boards(&viewer, &id).await?;
    let mut boards = classes.boards(&frame.site, &viewer, class, query.period).await?;
    boards.retain(|board| !board.places.is_empty());
    render(frame, &BoardsPage { frame, class, period: query.period, boards })
}
