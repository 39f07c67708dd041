//! What a teacher reads of a whole class.

use actix_web::{HttpResponse, get, web};
use serde::Serialize;
use utoipa::ToSchema;
use utoipa_actix_web::service_config::ServiceConfig;

use crate::base::failure::Result;
use crate::base::player::Player;
use crate::classes::access::Teaching;
use crate::classes::boards::{BoardsQuery, ClassBoard};
use crate::classes::gradebook::Gradebook;
use crate::classes::words::{Days, HardWord};
use crate::web::extract::{Id, Query};
use crate::web::site::SiteData;
use crate::web::stream::{Sink, csv_download, json};

pub fn routes(config: &mut ServiceConfig) {
    config.service(get_gradebook).service(export_gradebook).service(list_hardest_words).service(list_class_boards);
}

#[derive(Serialize, ToSchema)]
struct HardestWords {
    items: Vec<HardWord>,
}

#[derive(Serialize, ToSchema)]
struct ClassBoards {
    items: Vec<ClassBoard>,
}

/// Read your class's gradebook
#[utoipa::path(tag = "classes", params(("id" = String, Path)), responses(
    (status = OK, description = "Pupils by assignments", body = Gradebook),
))]
#[get("/classes/{id}/gradebook")]
async fn get_gradebook(site: SiteData, Teaching(teacher, class): Teaching) -> Result<HttpResponse> {
    let streamed = site.classes().admit_gradebook(&site, &teacher, &class).await?;
    streamed.answer(json(), async move |sink| sink.json(&site.classes().gradebook(&class).await?).await).await
}

/// Export your class's gradebook
#[utoipa::path(tag = "classes", params(("id" = String, Path)), responses((
    status = OK,
    description = "A row for each pupil, with a mark, `missing` or nothing for each assignment",
    body = String,
    content_type = "text/csv",
)))]
#[get("/classes/{id}/gradebook.csv")]
async fn export_gradebook(site: SiteData, Teaching(teacher, class): Teaching) -> Result<HttpResponse> {
    let streamed = site.classes().admit_gradebook(&site, &teacher, &class).await?;
    let head = csv_download(&class.name, site.store.clock.today());
    let write = async move |sink: &mut Sink| {
        let gradebook = site.classes().gradebook(&class).await?;
        sink.csv_table(gradebook.table(&site.store.clock).into_iter()).await
    };
    streamed.answer(head, write).await
}

/// List the words that your class finds hardest
#[utoipa::path(tag = "classes", params(("id" = String, Path), Days), responses(
    (status = OK, description = "Up to 30, the most often missed first", body = HardestWords),
))]
#[get("/classes/{id}/words")]
async fn list_hardest_words(
    site: SiteData,
    Teaching(_teacher, class): Teaching,
    Query(days): Query<Days>,
) -> Result<web::Json<HardestWords>> {
    Ok(web::Json(HardestWords { items: site.classes().hardest_words(&class, days).await? }))
}

/// Read a class's own leaderboards
///
/// Its teachers and its pupils can, unless a teacher has turned them off.
#[utoipa::path(tag = "classes", params(("id" = String, Path), BoardsQuery), responses(
    (status = OK, description = "Every board of every game", body = ClassBoards),
))]
#[get("/classes/{id}/boards")]
async fn list_class_boards(
    site: SiteData,
    viewer: Player,
    id: Id,
    Query(query): Query<BoardsQuery>,
) -> Result<web::Json<ClassBoards>> {
    let class = site.classes().with_boards(&viewer, &id).await?;
    Ok(web::Json(ClassBoards { items: site.classes().boards(&site, &viewer, &class, query.period).await? }))
}
