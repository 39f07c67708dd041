//! A player's account: password, API tokens, export and deletion.

use actix_web::{HttpRequest, HttpResponse, get, post, web};
use askama::Template;
use serde::Deserialize;

use super::frame::{Frame, render, when};
use crate::accounts::{ApiToken, MAX_PASSWORD_CHARS, MIN_PASSWORD_CHARS, Player, SIGN_IN_DAYS};
use crate::base::failure::Result;
use crate::server::extract::{Fields, Id, Query};
use crate::server::identity::{Client, set_cookie};
use crate::server::links::escaped;
use crate::server::site::Shared;

pub fn routes(config: &mut web::ServiceConfig) {
    config
        .service(show_account)
        .service(change_password)
        .service(create_token)
        .service(revoke_token)
        .service(delete_account);
}

#[derive(Template)]
#[template(path = "account.html")]
struct AccountPage<'a> {
    frame: &'a Frame,
    player: &'a Player,
    tokens: Vec<ApiToken>,
    news: News,
}

/// What has just been done.
#[derive(Default, Deserialize)]
struct News {
    #[serde(default)]
    password_changed: bool,
    #[serde(skip)]
    new_token: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Form {
    name: String,
    password: String,
    new_password: String,
}

async fn show(site: &Shared, player: &Player, outcome: Result<News>) -> Result<HttpResponse> {
    let frame = &Frame { refusal: outcome.as_ref().err().cloned(), ..Frame::new(site, "account", player.clone()) };
    render(
        frame,
        &AccountPage {
            frame,
            player,
            tokens: site.accounts.api_tokens(player).await?,
            news: outcome.unwrap_or_default(),
        },
    )
}

#[get("/account")]
async fn show_account(site: Shared, player: Player, news: Query<News>) -> Result<HttpResponse> {
    show(&site, &player, Ok(news.0)).await
}

#[post("/account/password")]
async fn change_password(
    site: Shared,
    player: Player,
    client: Client,
    Fields(form): Fields<Form>,
) -> Result<HttpResponse> {
    match site.accounts.change_password(&player, &form.password, &form.new_password, client.0).await {
        Ok(()) => Ok(site.settings.links.redirect("/account?password_changed=true")),
        Err(failure) => show(&site, &player, Err(failure)).await,
    }
}

/// It does not redirect, since the secret is shown this once and kept nowhere.
#[post("/account/tokens")]
async fn create_token(site: Shared, player: Player, form: Fields<Form>) -> Result<HttpResponse> {
    let created = site.accounts.create_api_token(&player, &form.0.name).await;
    show(&site, &player, created.map(|token| News { new_token: token.token, ..News::default() })).await
}

#[post("/account/tokens/{id}/revoke")]
async fn revoke_token(site: Shared, player: Player, id: Id) -> Result<HttpResponse> {
    site.accounts.revoke_api_token(&player, &id).await?;
    Ok(site.settings.links.redirect("/account"))
}

#[post("/account/delete")]
async fn delete_account(
    site: Shared,
    request: HttpRequest,
    player: Player,
    client: Client,
    form: Fields<Form>,
) -> Result<HttpResponse> {
    if let Err(failure) = site.accounts.delete(&player, &form.0.password, client.0).await {
        return show(&site, &player, Err(failure)).await;
    }
    set_cookie(&request, None);
    Ok(site.settings.links.redirect("/"))
}
