//! Signing in and out, and named tokens for programs.

use actix_web::{HttpRequest, HttpResponse, delete, get, post, web};
use serde::Deserialize;
use utoipa::ToSchema;
use utoipa_actix_web::service_config::ServiceConfig;

use super::players::{Admission, User};
use crate::accounts::{ApiToken, Claimant, Credentials};
use crate::base::failure::{Failure, Result};
use crate::base::player::Player;
use crate::web::answers::created;
use crate::web::extract::{Body, Id, Query};
use crate::web::identity::{Client, Visitor};
use crate::web::paging::{Page, Paging};
use crate::web::site::SiteData;

pub fn routes(config: &mut ServiceConfig) {
    config
        .service(sign_in)
        .service(get_current_token)
        .service(get_api_token)
        .service(sign_out)
        .service(create_api_token)
        .service(list_api_tokens)
        .service(revoke_api_token);
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct NewApiToken {
    #[schema(example = "my bot", min_length = 1, max_length = 60)]
    name: String,
}

/// Either `name` and `password`, or `card`.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = Credentials, example = json!({"name": "ada", "password": "plum kettle orbit"}))]
struct SignIn {
    /// Letter case does not matter.
    name: Option<String>,
    /// 8 to 1,024 characters.
    password: Option<String>,
    /// The secret on a pupil's card. Letter case and spaces do not matter.
    card: Option<String>,
}

/// Sign in
///
/// Sent with a password and a guest's token, that guest's games and scores come along.
#[utoipa::path(tag = "players", security((), ("token" = [])), request_body = SignIn, responses(
    (status = CREATED, description = "A new sign-in", body = Admission),
))]
#[post("/tokens")]
async fn sign_in(
    site: SiteData,
    visitor: Visitor,
    Client(from): Client,
    Body(given): Body<SignIn>,
) -> Result<HttpResponse> {
    let accounts = site.accounts();
    let signed_in = match (given.name, given.password, given.card) {
        (Some(name), Some(password), None) => {
            accounts.sign_in(visitor.0.as_ref(), &Credentials { name, password }, Claimant::stranger(from)).await?
        }
        (None, None, Some(card)) => accounts.sign_in_with_card(&card, from).await?,
        _ => return Err(Failure::invalid("Give either `name` and `password`, or `card`.")),
    };
    Ok(created(&site, "/tokens/current").json(Admission::from(signed_in)))
}

/// See whose token this is
#[utoipa::path(tag = "players", responses((status = OK, description = "Its holder", body = User)))]
#[get("/tokens/current")]
async fn get_current_token(player: Player) -> web::Json<User> {
    web::Json(player.into())
}

/// Sign out
#[utoipa::path(tag = "players", responses((status = NO_CONTENT, description = "The token no longer works")))]
#[delete("/tokens/current")]
async fn sign_out(site: SiteData, player: Player) -> Result<HttpResponse> {
    site.accounts().sign_out(&player).await?;
    Ok(HttpResponse::NoContent().finish())
}

/// Make a named API token
#[utoipa::path(tag = "players", request_body = NewApiToken, responses(
    (status = CREATED, description = "The token, with its secret this once", body = ApiToken),
))]
#[post("/me/tokens")]
async fn create_api_token(site: SiteData, player: Player, Body(new): Body<NewApiToken>) -> Result<HttpResponse> {
    let token = site.accounts().create_api_token(&player, &new.name).await?;
    Ok(created(&site, &format!("/me/tokens/{}", token.id)).json(token))
}

/// List your API tokens
#[utoipa::path(tag = "players", params(Paging), responses(
    (status = OK, description = "Newest first", body = Page<ApiToken>),
))]
#[get("/me/tokens")]
async fn list_api_tokens(
    site: SiteData,
    request: HttpRequest,
    player: Player,
    Query(paging): Query<Paging>,
) -> Result<web::Json<Page<ApiToken>>> {
    let tokens = site.accounts().api_tokens(&player).await?;
    Ok(web::Json(paging.slice(&request, tokens)))
}

/// Read an API token
#[utoipa::path(tag = "players", params(("id" = String, Path)), responses(
    (status = OK, description = "The token, without its secret", body = ApiToken),
))]
#[get("/me/tokens/{id}")]
async fn get_api_token(site: SiteData, player: Player, id: Id) -> Result<web::Json<ApiToken>> {
    let tokens = site.accounts().api_tokens(&player).await?;
    let token = tokens.into_iter().find(|token| token.id == *id);
    token.map(web::Json).ok_or_else(|| Failure::not_found("token"))
}

/// Revoke an API token
#[utoipa::path(tag = "players", params(("id" = String, Path)), responses(
    (status = NO_CONTENT, description = "Revoked"),
))]
#[delete("/me/tokens/{id}")]
async fn revoke_api_token(site: SiteData, player: Player, id: Id) -> Result<HttpResponse> {
    site.accounts().revoke_api_token(&player, &id).await?;
    Ok(HttpResponse::NoContent().finish())
}
