//! Finding a player, and all that can be done to one.

use actix_web::{HttpRequest, HttpResponse, get, post, web};
use askama::Template;

use super::{Listing, ROWS, TABS, Which};
use crate::accounts::PlayerChange;
use crate::admin::{ManagedPlayer, NewPassword};
use crate::base::failure::Result;
use crate::base::pages::Window;
use crate::base::player::Player;
use crate::scores::{Entry, Filter};
use crate::web::extract::{Id, Query};
use crate::web::forms::{Fields, Form};
use crate::web::frame::{Frame, render};
use crate::web::notice::Notice;
use crate::web::site::Shared;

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
    scores: Vec<Entry>,
}

#[derive(serde::Deserialize)]
struct Earlier {
    /// Only the scores with a lower number.
    before: Option<i64>,
}

fn path_of(player: &ManagedPlayer) -> String {
    format!("/admin/players/{}", player.id)
}

async fn list(frame: Frame, admin: &Player, which: Which) -> Result<HttpResponse> {
    let frame = &frame.live();
    let players = frame.site.desk(admin).players(&which.q, which.slice()).await?;
    render(frame, &PlayersPage { frame, listing: which.showing(players) })
}

async fn show(frame: Frame, admin: &Player, player: ManagedPlayer, before: Option<i64>) -> Result<HttpResponse> {
    let (frame, window) = (&frame.live(), Window { before: before.unwrap_or(i64::MAX), limit: ROWS });
    let scores = frame.site.scores().history(player.key, &Filter::default(), window).await?;
    render(frame, &PlayerPage { frame, is_own: player.key == admin.id, player, scores })
}

#[get("/players")]
async fn show_players(frame: Frame, admin: Player, Query(which): Query<Which>) -> Result<HttpResponse> {
    list(frame, &admin, which).await
}

#[post("/players")]
async fn add_player(site: Shared, request: HttpRequest, admin: Player, form: Form) -> Result<HttpResponse> {
    match site.desk(&admin).add_account(form.text("name"), false).await {
        Ok(NewPassword { name, password }) => {
            Ok(Notice::PasswordMade { name, password }.on(&request, "/admin/players"))
        }
        Err(failure) => list(Frame::of(&request).refusing(failure), &admin, Which::default()).await,
    }
}

#[get("/players/{id}")]
async fn show_player(
    site: Shared,
    frame: Frame,
    admin: Player,
    id: Id,
    earlier: Query<Earlier>,
) -> Result<HttpResponse> {
    show(frame, &admin, site.desk(&admin).player(&id).await?, earlier.0.before).await
}

#[post("/players/{id}")]
async fn change_player(
    site: Shared,
    request: HttpRequest,
    admin: Player,
    id: Id,
    change: Fields<PlayerChange>,
) -> Result<HttpResponse> {
    let (desk, player) = (site.desk(&admin), site.desk(&admin).player(&id).await?);
    match desk.change_player(&player, &change.0).await {
        Ok(changed) => Ok(Notice::Saved.on(&request, &path_of(&changed))),
        Err(failure) => show(Frame::of(&request).refusing(failure), &admin, player, None).await,
    }
}

#[post("/players/{id}/password")]
async fn reset_password(site: Shared, request: HttpRequest, admin: Player, id: Id) -> Result<HttpResponse> {
    let player = site.desk(&admin).player(&id).await?;
    let NewPassword { name, password } = site.desk(&admin).reset_password(&player).await?;
    Ok(Notice::PasswordMade { name, password }.on(&request, &path_of(&player)))
}

#[post("/players/{id}/tokens")]
async fn revoke_tokens(site: Shared, request: HttpRequest, admin: Player, id: Id) -> Result<HttpResponse> {
    let player = site.desk(&admin).player(&id).await?;
    site.desk(&admin).revoke_tokens(&player).await?;
    Ok(Notice::Saved.on(&request, &path_of(&player)))
}

#[post("/players/{id}/remove")]
async fn remove_player(site: Shared, request: HttpRequest, admin: Player, id: Id) -> Result<HttpResponse> {
    let desk = site.desk(&admin);
    desk.remove_player(&desk.player(&id).await?).await?;
    Ok(Notice::Deleted.on(&request, "/admin/players"))
}

#[post("/scores/{id}/take-down")]
async fn take_down_score(
    site: Shared,
    request: HttpRequest,
    admin: Player,
    id: web::Path<i64>,
) -> Result<HttpResponse> {
    Ok(Notice::Deleted.on(&request, &path_of(&site.desk(&admin).remove_score(*id).await?)))
}
