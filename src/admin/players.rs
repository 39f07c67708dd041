//! Finding, changing and removing players and their scores.

use jiff::Timestamp;
use serde::Serialize;
use utoipa::ToSchema;

use super::log::LogEntry;
use super::store::players::{ManagedPlayerRow, PlayerSources};
use super::{Admin, search_text};
use crate::accounts::store::players::PlayerUpdate;
use crate::accounts::{PlayerChange, accept_name};
use crate::base::clock::timestamp;
use crate::base::failure::{Failure, Kind, Result};
use crate::base::paging::PageRange;
use crate::base::player::PlayerId;
use crate::web::moderation::{Moderation, parse_player_handle, player_handle};

/// A player, as admins see them.
#[derive(Serialize, ToSchema)]
pub struct ManagedPlayer {
    #[serde(skip)]
    pub key: PlayerId,
    /// Such as `~17`. It stands for them in a path, as a name does, and tells guests of one name apart.
    pub id: String,
    /// The name that others see.
    pub name: String,
    /// The nickname that they last gave for a list. A search gives an earlier one, or one from a room, if only that fits.
    #[schema(required)]
    pub nickname: Option<String>,
    /// Whether they have yet to sign up.
    pub guest: bool,
    /// Whether they are a class's pupil, who has a card in place of a password.
    pub pupil: bool,
    /// Whether they may run the site.
    pub admin: bool,
    /// Whether they are kept out.
    pub suspended: bool,
    /// When they first came.
    #[schema(value_type = String, format = DateTime)]
    pub created_at: Timestamp,
    /// When they last came, to within a day.
    #[schema(value_type = String, format = DateTime)]
    pub seen_at: Timestamp,
}

/// An account, and the password that it has been given.
#[derive(Serialize, ToSchema)]
pub struct NewPassword {
    /// The account's name.
    pub name: String,
    /// It is not stored, and cannot be shown again.
    pub password: String,
}

impl ManagedPlayer {
    fn of(row: ManagedPlayerRow) -> Self {
        Self {
            key: row.id,
            id: player_handle(row.id),
            name: row.name,
            nickname: row.nickname,
            guest: row.guest,
            pupil: row.pupil,
            admin: row.admin,
            suspended: row.suspended,
            created_at: timestamp(row.created_at),
            seen_at: timestamp(row.seen_at),
        }
    }

    fn label(&self) -> String {
        format!("{} ({})", self.name, self.id)
    }

    fn log_entries_for(&self, update: &PlayerUpdate) -> Vec<LogEntry> {
        let mut entries = Vec::new();
        if let Some(name) = &update.name {
            entries.push(LogEntry::new("Renamed", format!("{} to {}", self.label(), name.text)));
        }
        if let Some(suspended) = update.suspended
            && suspended != self.suspended
        {
            let action = if suspended { "Suspended" } else { "Let back in" };
            entries.push(LogEntry::new(action, self.label()));
        }
        if let Some(admin) = update.admin
            && admin != self.admin
        {
            let action = if admin { "Made an admin" } else { "Made no longer an admin" };
            entries.push(LogEntry::new(action, self.label()));
        }
        entries
    }

    fn require_account(&self, to: &str) -> Result<()> {
        match (self.guest, self.pupil) {
            (true, _) => Err(Failure::invalid(format!("A guest cannot {to}."))),
            (_, true) => Err(Failure::invalid(format!("A pupil cannot {to}."))),
            _ => Ok(()),
        }
    }
}

impl Admin<'_> {
    /// The players with a text in their name or nickname, newest first.
    pub(super) async fn search_players(&self, search: &str, range: PageRange) -> Result<Vec<ManagedPlayer>> {
        let rows = self.site.store.search_players(&self.player_sources(), &search_text(search), range).await?;
        Ok(rows.into_iter().map(ManagedPlayer::of).collect())
    }

    pub async fn player(&self, handle_or_name: &str) -> Result<ManagedPlayer> {
        let id = self.player_id(handle_or_name).await?.ok_or_else(|| Failure::not_found("player"))?;
        let row = self.site.store.managed_player(&self.player_sources(), id).await?;
        row.map(ManagedPlayer::of).ok_or_else(|| Failure::not_found("player"))
    }

    async fn player_id(&self, handle_or_name: &str) -> Result<Option<PlayerId>> {
        if let Some(id) = parse_player_handle(handle_or_name) {
            return Ok(Some(id));
        }
        if let Some(account) = self.site.accounts().find(handle_or_name).await? {
            return Ok(Some(account.id));
        }
        let guests = self.site.store.guests_called(&search_text(handle_or_name)).await?;
        if guests.len() > 1 {
            return Err(Failure::new(Kind::Conflict, "ambiguous", "Several guests have that name. Give an id."));
        }
        Ok(guests.first().copied())
    }

    fn player_sources(&self) -> PlayerSources {
        let mut sources = PlayerSources::default();
        for feature in self.site.features() {
            let Moderation { nicknames, cleared_guests, .. } = feature.moderation();
            sources.nicknames.extend(nicknames);
            sources.cleared_guests.extend(cleared_guests);
        }
        sources
    }

    pub async fn add_account(&self, name: &str, admin: bool) -> Result<NewPassword> {
        let name = accept_name(name)?;
        let action = if admin { "Added an admin" } else { "Added an account" };
        let entry = LogEntry::new(action, &name.text);
        let password = self.log().record(&[entry], self.site.accounts().add(&name, admin)).await?;
        Ok(NewPassword { name: name.text, password })
    }

    /// Changes a player, and gives them as they then are.
    pub async fn change_player(&self, player: &ManagedPlayer, change: &PlayerChange) -> Result<ManagedPlayer> {
        let shuts_them_out = change.suspended == Some(true) || change.admin == Some(false);
        if shuts_them_out {
            self.refuse_own_account(player)?;
        }
        if change.admin == Some(true) {
            player.require_account("be an admin")?;
        }
        let name = change.name.as_deref().map(accept_name).transpose()?;
        let update = PlayerUpdate { name, suspended: change.suspended, admin: change.admin };
        let entries = player.log_entries_for(&update);
        self.log().record(&entries, self.site.accounts().update(player.key, &update)).await?;
        // A busy room can fail this. The new name stands, and asking again finishes it.
        if let Some(name) = &update.name {
            // A room is the likeliest to be busy, so the features that stand on rooms go first.
            for feature in self.site.features().iter().rev() {
                feature.rename(self.site, player.key, &name.text).await?;
            }
            self.site.store.delete_reports_of(&player.id).await?;
        }
        self.player(&player.id).await
    }

    /// Gives an account a random password, and ends its sign-ins and API tokens.
    pub async fn reset_password(&self, player: &ManagedPlayer) -> Result<NewPassword> {
        player.require_account("have a password")?;
        let entry = LogEntry::new("Reset the password of", player.label());
        let password = self.log().record(&[entry], self.site.accounts().reset_password(player.key)).await?;
        Ok(NewPassword { name: player.name.clone(), password })
    }

    /// Ends all of a player's sign-ins and API tokens.
    pub async fn revoke_tokens(&self, player: &ManagedPlayer) -> Result<()> {
        let entry = LogEntry::new("Ended all the tokens of", player.label());
        self.log().record(&[entry], self.site.accounts().revoke_all_tokens(player.key)).await
    }

    /// Deletes a player and all that is theirs. Their marks stay with their teachers, under another nickname.
    pub async fn remove_player(&self, player: &ManagedPlayer) -> Result<()> {
        self.refuse_own_account(player)?;
        let remove = async {
            self.site.rooms().overrule_nicknames(player.key, None).await?;
            self.take_down_uploads_of(player.key).await?;
            self.site.store.delete_reports_of(&player.id).await?;
            self.site.accounts().remove(player.key).await
        };
        self.log().record(&[LogEntry::new("Removed", player.label())], remove).await
    }

    /// Deletes a score, and has the records and boards worked out again. Gives whose it was.
    pub async fn remove_score(&self, number: i64) -> Result<ManagedPlayer> {
        let store = &self.site.store;
        let owner_id = store.score_owner(number).await?.ok_or_else(|| Failure::not_found("score"))?;
        let owner = self.player(&player_handle(owner_id)).await?;
        let entry = LogEntry::new("Took down a score", format!("number {number}, of {}", owner.label()));
        self.log().record(&[entry], async { Ok(store.delete_score(owner_id, number).await?) }).await?;
        Ok(owner)
    }

    /// A slip must not leave the site with nobody to run it.
    fn refuse_own_account(&self, player: &ManagedPlayer) -> Result<()> {
        if self.account.is_some_and(|account| account.id == player.key) {
            return Err(Failure::new(Kind::Conflict, "own_account", "Only another admin can do that to your account."));
        }
        Ok(())
    }
}
