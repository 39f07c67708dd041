//! Guests and accounts.

use actix_web::{HttpResponse, delete, post, put};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use utoipa_actix_web::service_config::ServiceConfig;

use crate::accounts::{Credentials, SignedIn};
use crate::base::failure::Result;
use crate::base::player::Player;
use crate::base::shares::Owner;
use crate::web::answers::created;
use crate::web::extract::Body;
use crate::web::identity::{Client, Visitor};
use crate::web::site::SiteData;

pub fn routes(config: &mut ServiceConfig) {
    config.service(create_guest).service(create_user).service(delete_me).service(change_password);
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
#[utoipa::path(tag = "players", security(()), responses(
    (status = CREATED, description = "A new guest", body = Admission),
))]
#[post("/guests")]
async fn create_guest(site: SiteData, Client(from): Client, _: Body<Nothing>) -> Result<HttpResponse> {
    let guest = site.accounts().admit_guest(from, Owner::Address(from)).await?;
    Ok(created(&site, "/me").json(Admission::from(guest)))
}

/// Sign up
///
/// Sent with a guest's token, the account keeps that guest's games and scores, and the new token replaces the guest's.
#[utoipa::path(tag = "players", security((), ("token" = [])), request_body = NewUser, responses(
    (status = CREATED, description = "The account", body = Admission),
))]
#[post("/users")]
async fn create_user(
    site: SiteData,
    visitor: Visitor,
    Client(from): Client,
    Body(new): Body<NewUser>,
) -> Result<HttpResponse> {
    let given = Credentials { name: new.name, password: new.password };
    let invitation = new.invitation.unwrap_or_default();
    let account = site.accounts().sign_up(visitor.0.as_ref(), &given, &invitation, from).await?;
    Ok(created(&site, "/me").json(Admission::from(account)))
}

/// Delete your account
///
/// Your games, scores, lists and stories go with it. Rounds that you played on others' lists stay there, with no name.
/// A class that has no other teacher goes too, with its pupils. A pupil gets 403, since their teacher removes them.
#[utoipa::path(tag = "players", request_body = Confirmation, responses((status = NO_CONTENT, description = "Deleted")))]
#[delete("/me")]
async fn delete_me(site: SiteData, player: Player, Body(given): Body<Confirmation>) -> Result<HttpResponse> {
    site.accounts().delete(&player, &given.password).await?;
    Ok(HttpResponse::NoContent().finish())
}

/// Change your password
///
/// Your other sign-ins end. Named API tokens go on working.
#[utoipa::path(tag = "players", request_body = PasswordChange, responses(
    (status = NO_CONTENT, description = "Changed"),
))]
#[put("/me/password")]
async fn change_password(site: SiteData, player: Player, Body(given): Body<PasswordChange>) -> Result<HttpResponse> {
    site.accounts().change_password(&player, &given.current_password, &given.new_password).await?;
    Ok(HttpResponse::NoContent().finish())
}
