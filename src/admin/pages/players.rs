//! Finding a player, and all that can be done to one.

use actix_web::{HttpRequest, HttpResponse, get, post, web};
use askama::Template;

use crate::accounts::PlayerChange;
use crate::admin::players::{ManagedPlayer, NewPassword};
use crate::base::failure::Result;
use crate::base::paging::Window;
use crate::base::player::Player;
use crate::scores::{HistoryFilter, ScoreEntry};
use crate::web::admin_pages::{Listing, ListingQuery, ROWS_PER_PAGE};
use crate::web::extract::{Id, Query};
use crate::web::forms::{Fields, Form};
use crate::web::frame::{Frame, render};
use crate::web::notice::Notice;
use crate::web::site::SiteData;

pub fn routes(config: &mut web::ServiceConfig) {
    config.service(show_players).service(add_player).service(show_player).service(change_player);
    config.service(reset_password).service(revoke_tokens).service(remove_player).service(take_down_score);
}

#[derive(Template)]
#[template(path = "admin/players.html")]
struct PlayersPage<'a> {
    frame: &'a Frame,
    listing: Listing<ManagedPlayer>,
}

#[derive(Template)]
#[template(path = "admin/player.html")]
struct PlayerPage<'a> {
    frame: &'a Frame,
    player: ManagedPlayer,
    is_own: bool,
    scores: Vec<ScoreEntry>,
}

#[derive(serde::Deserialize)]
struct ScoresQuery {
    /// Only the scores with a lower number.
    before: Option<i64>,
}

fn path_of(player: &ManagedPlayer) -> String {
    format!("/admin/players/{}", player.id)
}

async fn render_players(frame: Frame, admin: &Player, query: ListingQuery) -> Result<HttpResponse> {
    let frame = &frame.live();
    let players = frame.site.as_admin(admin).search_players(&query.search, query.range()).await?;
    render(frame, &PlayersPage { frame, listing: Listing::new(query, players) })
}

async fn render_player(
    frame: Frame,
    admin: &Player,
    player: ManagedPlayer,
    before: Option<i64>,
) -> Result<HttpResponse> {
    let frame = &frame.live();
    let window = Window { before: before.unwrap_or(i64::MAX), limit: ROWS_PER_PAGE };
    let scores = frame.site.scores().history(player.key, &HistoryFilter::default(), window).await?;
    render(frame, &PlayerPage { frame, is_own: player.key == admin.id, player, scores })
}

#[get("/players")]
async fn show_players(frame: Frame, admin: Player, Query(query): Query<ListingQuery>) -> Result<HttpResponse> {
    render_players(frame, &admin, query).await
}

#[post("/players")]
async fn add_player(site: SiteData, request: HttpRequest, admin: Player, form: Form) -> Result<HttpResponse> {
    match site.as_admin(&admin).add_account(form.text("name"), false).await {
        Ok(NewPassword { name, password }) => {
            Ok(Notice::PasswordMade { name, password }.on(&request, "/admin/players"))
        }
        Err(failure) => render_players(Frame::of(&request).refusing(failure), &admin, ListingQuery::default()).await,
    }
}

#[get("/players/{id}")]
async fn show_player(
    site: SiteData,
    frame: Frame,
    admin: Player,
    id: Id,
    Query(query): Query<ScoresQuery>,
) -> Result<HttpResponse> {
    let player = site.as_admin(&admin).player(&id).await?;
    render_player(frame, &admin, player, query.before).await
}

#[post("/players/{id}")]
async fn change_player(
    site: SiteData,
    request: HttpRequest,
    admin: Player,
    id: Id,
    change: Fields<PlayerChange>,
) -> Result<HttpResponse> {
    let player = site.as_admin(&admin).player(&id).await?;
    match site.as_admin(&admin).change_player(&player, &change.0).await {
        Ok(changed) => Ok(Notice::Saved.on(&request, &path_of(&changed))),
        Err(failure) => render_player(Frame::of(&request).refusing(failure), &admin, player, None).await,
    }
}

#[post("/players/{id}/password")]
async fn reset_password(site: SiteData, request: HttpRequest, admin: Player, id: Id) -> Result<HttpResponse> {
    let player = site.as_admin(&admin).player(&id).await?;
    let NewPassword { name, password } = site.as_admin(&admin).reset_password(&player).await?;
    Ok(Notice::PasswordMade { name, password }.on(&request, &path_of(&player)))
}

#[post("/players/{id}/tokens")]
async fn revoke_tokens(site: SiteData, request: HttpRequest, admin: Player, id: Id) -> Result<HttpResponse> {
    let player = site.as_admin(&admin).player(&id).await?;
    site.as_admin(&admin).revoke_tokens(&player).await?;
    Ok(Notice::Saved.on(&request, &path_of(&player)))
}

#[post("/players/{id}/remove")]
async fn remove_player(site: SiteData, request: HttpRequest, admin: Player, id: Id) -> Result<HttpResponse> {
    let player = site.as_admin(&admin).player(&id).await?;
    site.as_admin(&admin).remove_player(&player).await?;
    Ok(Notice::Deleted.on(&request, "/admin/players"))
}

#[post("/scores/{id}/take-down")]
async fn take_down_score(
    site: SiteData,
    request: HttpRequest,
    admin: Player,
    id: web::Path<i64>,
) -> Result<HttpResponse> {
    let owner = site.as_admin(&admin).remove_score(*id).await?;
    Ok(Notice::Deleted.on(&request, &path_of(&owner)))
}
