//! A player's account: password, API tokens, export and deletion.

use actix_web::{HttpRequest, HttpResponse, get, post, web};
use askama::Template;
use askama::filters::Safe;

use crate::accounts::{ApiToken, MAX_PASSWORD_CHARS, MIN_PASSWORD_CHARS, SIGN_IN_DAYS};
use crate::base::failure::Result;
use crate::base::player::Player;
use crate::web::cookies::CookieName;
use crate::web::extract::Id;
use crate::web::feature::SharedPage;
use crate::web::forms::{Form, back_to_form};
use crate::web::frame::{Frame, render};
use crate::web::identity::guest_aside;
use crate::web::links::escaped;
use crate::web::links::own_path;
use crate::web::notice::Notice;
use crate::web::site::{Site, SiteData};

pub fn routes(config: &mut web::ServiceConfig) {
    config.service(show_account).service(change_password).service(delete_account);
    config.service(create_token).service(revoke_token);
    config.service(back_to_form("/account/{form:password|tokens|delete}"));
}

#[derive(Template)]
#[template(path = "accounts/account.html")]
struct AccountPage<'a> {
    frame: &'a Frame,
    player: &'a Player,
    tokens: Vec<ApiToken>,
    has_guest_aside: bool,
    /// What features say before the account is deleted.
    warnings: Safe<String>,
}

#[derive(Template)]
#[template(path = "accounts/pupil.html")]
struct PupilsPage<'a> {
    frame: &'a Frame,
    player: &'a Player,
    tokens: Vec<ApiToken>,
}

async fn render_account(request: &HttpRequest, frame: Frame, player: &Player) -> Result<HttpResponse> {
    let tokens = Site::of(request).accounts().api_tokens(player).await?;
    if player.is_pupil() {
        let frame = &frame.translated();
        return render(frame, &PupilsPage { frame, player, tokens });
    }
    let has_guest_aside = !player.guest && guest_aside(request).await?.is_some();
    let warnings = SharedPage::Deletion.parts(&frame).await?;
    render(&frame, &AccountPage { frame: &frame, player, tokens, has_guest_aside, warnings })
}

#[get("/account")]
async fn show_account(request: HttpRequest, frame: Frame, player: Player) -> Result<HttpResponse> {
    render_account(&request, frame, &player).await
}

#[post("/account/password")]
async fn change_password(site: SiteData, request: HttpRequest, player: Player, form: Form) -> Result<HttpResponse> {
    match site.accounts().change_password(&player, form.text("password"), form.text("new_password")).await {
        Ok(()) => Ok(Notice::PasswordChanged.on(&request, "/account")),
        Err(failure) => render_account(&request, Frame::of(&request).refusing(failure), &player).await,
    }
}

#[post("/account/tokens")]
async fn create_token(site: SiteData, request: HttpRequest, player: Player, form: Form) -> Result<HttpResponse> {
    // A page that asks for a token shows it.
    let shown_at = if form.has("shown_at") { own_path(form.text("shown_at")) } else { "/account" };
    match site.accounts().create_api_token(&player, form.text("name")).await {
        Ok(made) => Ok(Notice::TokenMade(made.token.unwrap_or_default()).on(&request, shown_at)),
        Err(failure) => render_account(&request, Frame::of(&request).refusing(failure), &player).await,
    }
}

#[post("/account/tokens/{id}/revoke")]
async fn revoke_token(site: SiteData, request: HttpRequest, player: Player, id: Id) -> Result<HttpResponse> {
    site.accounts().revoke_api_token(&player, &id).await?;
    Ok(Notice::TokenRevoked.on(&request, "/account"))
}

#[post("/account/delete")]
async fn delete_account(site: SiteData, request: HttpRequest, player: Player, form: Form) -> Result<HttpResponse> {
    if let Err(failure) = site.accounts().delete(&player, form.text("password")).await {
        return render_account(&request, Frame::of(&request).refusing(failure.about("deletion")), &player).await;
    }
    CookieName::Player.clear(&request);
    Ok(Notice::Deleted.on(&request, "/"))
}
