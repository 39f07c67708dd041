//! Guests, accounts and profiles.

use actix_web::{HttpResponse, delete, get, post, put, web};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use utoipa_actix_web::service_config::ServiceConfig;

use super::answers::created;
use crate::accounts::{Credentials, Player, SignedIn};
use crate::base::failure::Result;
use crate::base::shares::Owner;
use crate::scores::{MaxScores, Standing};
use crate::server::extract::{Body, Id};
use crate::server::identity::{Client, Visitor};
use crate::server::site::Shared;

pub fn routes(config: &mut ServiceConfig) {
    config.service(create_guest).service(create_user).service(get_me).service(delete_me).service(change_password);
    config.service(get_profile);
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Nothing {}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(example = json!({"name": "ada", "password": "plum kettle orbit"}))]
struct NewUser {
    /// It must not be, or look like, a name that is taken.
    #[schema(min_length = 1, max_length = 32)]
    name: String,
    #[schema(min_length = 8, max_length = 1024)]
    password: String,
    /// Its code, where the site needs one. Without a good one there, the answer is 403 `invitation_needed`.
    invitation: Option<String>,
}

/// A player.
#[derive(Serialize, ToSchema)]
pub struct User {
    name: String,
    /// Whether they have yet to sign up.
    guest: bool,
}

impl From<Player> for User {
    fn from(player: Player) -> Self {
        Self { name: player.name, guest: player.guest }
    }
}

/// A player, and the token that now stands for them.
#[derive(Serialize, ToSchema)]
pub struct Admission {
    user: User,
    token: String,
}

impl From<SignedIn> for Admission {
    fn from(SignedIn { player, token }: SignedIn) -> Self {
        Self { user: player.into(), token }
    }
}

#[derive(Serialize, ToSchema)]
struct Me {
    name: String,
    guest: bool,
    max_scores: MaxScores,
}

#[derive(Serialize, ToSchema)]
struct Profile {
    name: String,
    /// From ranked games only.
    max_scores: MaxScores,
    /// Their all-time place on each board that they are on.
    boards: Vec<Placing>,
}

#[derive(Serialize, ToSchema)]
struct Placing {
    board: String,
    #[serde(flatten)]
    standing: Standing,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct PasswordChange {
    current_password: String,
    new_password: String,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct Confirmation {
    /// A guest has none.
    #[serde(default)]
    password: String,
}

/// Play as a guest
#[utoipa::path(tag = "players", security(()), responses((status = CREATED, description = "A new guest", body = Admission)))]
#[post("/guests")]
async fn create_guest(site: Shared, client: Client, _: Body<Nothing>) -> Result<HttpResponse> {
    let guest = site.accounts.admit_guest(client.0, Owner::Address(client.0)).await?;
    Ok(created(&site, "/me").json(Admission::from(guest)))
}

/// Sign up
///
/// Sent with a guest's token, the account keeps that guest's games and scores, and the new token replaces the guest's.
#[utoipa::path(tag = "players", security((), ("token" = [])), request_body = NewUser, responses(
    (status = CREATED, description = "The account", body = Admission),
))]
#[post("/users")]
async fn create_user(site: Shared, visitor: Visitor, client: Client, Body(new): Body<NewUser>) -> Result<HttpResponse> {
    let (given, invitation) =
        (Credentials { name: new.name, password: new.password }, new.invitation.unwrap_or_default());
    let account = site.accounts.sign_up(visitor.0.as_ref(), &given, &invitation, client.0).await?;
    Ok(created(&site, "/me").json(Admission::from(account)))
}

/// Read your name and maxima
#[utoipa::path(tag = "players", responses((status = OK, description = "You", body = Me)))]
#[get("/me")]
async fn get_me(site: Shared, player: Player) -> Result<web::Json<Me>> {
    Ok(web::Json(Me { max_scores: site.scores.max_scores(player.id).await?, name: player.name, guest: player.guest }))
}

/// Delete your account
///
/// Your games, scores, lists and stories go with it. Rounds that you played on others' lists stay there, with no name.
#[utoipa::path(tag = "players", request_body = Confirmation, responses((status = NO_CONTENT, description = "Deleted")))]
#[delete("/me")]
async fn delete_me(site: Shared, player: Player, given: Body<Confirmation>) -> Result<HttpResponse> {
    site.accounts.delete(&player, &given.0.password).await?;
    Ok(HttpResponse::NoContent().finish())
}

/// Change your password
///
/// Your other sign-ins end. Named API tokens go on working.
#[utoipa::path(tag = "players", request_body = PasswordChange, responses((status = NO_CONTENT, description = "Changed")))]
#[put("/me/password")]
async fn change_password(site: Shared, player: Player, given: Body<PasswordChange>) -> Result<HttpResponse> {
    site.accounts.change_password(&player, &given.0.current_password, &given.0.new_password).await?;
    Ok(HttpResponse::NoContent().finish())
}

/// Read a public profile
#[utoipa::path(tag = "players", security(()), params(("name" = String, Path)), responses(
    (status = OK, description = "The profile", body = Profile),
))]
#[get("/users/{name}")]
async fn get_profile(site: Shared, name: Id) -> Result<web::Json<Profile>> {
    let account = site.accounts.named(&name).await?;
    let (max_scores, places) = site.scores.profile(account.id).await?;
    let boards = places.into_iter().map(|(board, standing)| Placing { board: board.id, standing }).collect();
    Ok(web::Json(Profile { name: account.name, max_scores, boards }))
}
