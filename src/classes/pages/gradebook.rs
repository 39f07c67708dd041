//! A class's gradebook, with the latest work next to the names.

use actix_web::{HttpResponse, get, web};
use askama::Template;

use crate::base::failure::Result;
use crate::classes::access::Teaching;
use crate::classes::gradebook::{Gradebook, GradebookRow};
use crate::classes::marks::percentage;
use crate::classes::store::classes::ClassRow;
use crate::web::frame::{Frame, render_filled};

pub fn routes(config: &mut web::ServiceConfig) {
    config.service(show_gradebook);
}

#[derive(Template)]
#[template(path = "classes/gradebook.html")]
struct GradebookPage<'a> {
    frame: &'a Frame,
    class: &'a ClassRow,
    gradebook: Gradebook,
}

impl GradebookPage<'_> {
    fn average(&self, row: &GradebookRow) -> Option<i64> {
        let cells = row.marks.iter().zip(&self.gradebook.assignments);
        percentage(cells.filter_map(|(mark, assignment)| mark.settled(assignment)))
    }

    fn missing_count(&self, row: &GradebookRow) -> usize {
        row.marks.iter().filter(|mark| mark.missing).count()
    }
}

#[get("/classes/{id}/gradebook")]
async fn show_gradebook(frame: Frame, Teaching(teacher, class): Teaching) -> Result<HttpResponse> {
    let frame = &frame.live();
    let classes = frame.site.classes();
    let streamed = classes.admit_gradebook(&frame.site, &teacher, &class).await?;
    let page = GradebookPage { frame, class: &class, gradebook: classes.gradebook(&class).await? };
    render_filled(streamed, frame, &page, async |_, _| Ok(())).await
}
