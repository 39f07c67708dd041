//! Finding, changing and removing players and their scores.

use jiff::Timestamp;
use serde::Serialize;
use utoipa::ToSchema;

use super::log::Entry;
use super::store::players::RosterRow;
use super::{Desk, Slice, search_text};
use crate::accounts::store::players::Amendment;
use crate::accounts::{PlayerChange, accept_name};
use crate::base::clock::timestamp;
use crate::base::failure::{Failure, Kind, Result};
use crate::base::player::PlayerId;

/// A player, as admins see them.
#[derive(Serialize, ToSchema)]
pub struct ManagedPlayer {
    /// Their key.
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
    fn of(row: RosterRow) -> Self {
        Self {
            key: row.id,
            id: handle(row.id),
            name: row.name,
            nickname: row.nickname,
            guest: row.name_key.is_none(),
            admin: row.admin,
            suspended: row.suspended,
            created_at: timestamp(row.created_at),
            seen_at: timestamp(row.seen_at),
        }
    }

    fn label(&self) -> String {
        format!("{} ({})", self.name, self.id)
    }

    /// What the log says of a change to them.
    fn entries_for(&self, change: &Amendment) -> Vec<Entry> {
        let renaming =
            change.name.as_ref().map(|new| Entry::new("Renamed", format!("{} to {}", self.label(), new.text)));
        let switch = |was: bool, wanted: Option<bool>, [on, off]: [&str; 2]| {
            wanted.filter(|&is_on| is_on != was).map(|is_on| Entry::new(if is_on { on } else { off }, self.label()))
        };
        let suspension = switch(self.suspended, change.suspended, ["Suspended", "Let back in"]);
        let promotion = switch(self.admin, change.admin, ["Made an admin", "Made no longer an admin"]);
        [renaming, suspension, promotion].into_iter().flatten().collect()
    }

    fn require_account(&self, to: &str) -> Result<()> {
        if self.guest { Err(Failure::invalid(format!("A guest cannot {to}."))) } else { Ok(()) }
    }
}

/// What stands for a player in a path. No name begins with a tilde.
pub fn handle(player: PlayerId) -> String {
    format!("~{player}")
}

/// The player that such a text stands for.
pub(super) fn key_in(handle: &str) -> Option<PlayerId> {
    handle.strip_prefix('~')?.parse().ok()
}

impl Desk<'_> {
    /// The players with a text in their name or nickname, newest first.
    pub async fn players(&self, search: &str, Slice { offset, limit }: Slice) -> Result<Vec<ManagedPlayer>> {
        let rows = self.store.roster(&search_text(search), offset, limit).await?;
        Ok(rows.into_iter().map(ManagedPlayer::of).collect())
    }

    /// The player with this id or name.
    pub async fn player(&self, id_or_name: &str) -> Result<ManagedPlayer> {
        let key = if let Some(key) = key_in(id_or_name) {
            Some(key)
        } else if let Some(account) = self.accounts.find(id_or_name).await? {
            Some(account.id)
        } else {
            let guests = self.store.guests_called(&search_text(id_or_name)).await?;
            if guests.len() > 1 {
                return Err(Failure::new(Kind::Conflict, "ambiguous", "Several guests have that name. Give an id."));
            }
            guests.first().copied()
        };
        let row = self.store.on_roster(key.ok_or_else(|| Failure::not_found("player"))?).await?;
        row.map(ManagedPlayer::of).ok_or_else(|| Failure::not_found("player"))
    }

    /// Makes an account.
    pub async fn add_account(&self, name: &str, admin: bool) -> Result<NewPassword> {
        let name = accept_name(name)?;
        let entry = Entry::new(if admin { "Added an admin" } else { "Added an account" }, &name.text);
        let password = self.log().record(&[entry], self.accounts.add(&name, admin)).await?;
        Ok(NewPassword { name: name.text, password })
    }

    /// Changes a player, and gives them as they then are.
    pub async fn change_player(&self, before: &ManagedPlayer, change: &PlayerChange) -> Result<ManagedPlayer> {
        if change.suspended == Some(true) || change.admin == Some(false) {
            self.require_other(before)?;
        }
        if change.admin == Some(true) {
            before.require_account("be an admin")?;
        }
        let name = change.name.as_deref().map(accept_name).transpose()?;
        let amendment = Amendment { name, suspended: change.suspended, admin: change.admin };
        self.log().record(&before.entries_for(&amendment), self.accounts.amend(before.key, &amendment)).await?;
        // A busy room can fail this. The new name stands, and asking again finishes it.
        if let Some(name) = &amendment.name {
            // A room is the likeliest to be busy, so the features that stand on rooms go first.
            for feature in self.site.features.iter().rev() {
                feature.rename(self.site, before.key, &name.text).await?;
            }
            self.store.delete_reports_of(&before.id).await?;
        }
        self.player(&before.id).await
    }

    /// Gives an account a random password, and ends its sign-ins and API tokens.
    pub async fn reset_password(&self, player: &ManagedPlayer) -> Result<NewPassword> {
        player.require_account("have a password")?;
        let entry = Entry::new("Reset the password of", player.label());
        let password = self.log().record(&[entry], self.accounts.reset_password(player.key)).await?;
        Ok(NewPassword { name: player.name.clone(), password })
    }

    /// Ends all of a player's sign-ins and API tokens.
    pub async fn revoke_tokens(&self, player: &ManagedPlayer) -> Result<()> {
        let entry = Entry::new("Ended all the tokens of", player.label());
        self.log().record(&[entry], self.accounts.revoke_all_tokens(player.key)).await
    }

    /// Deletes a player and all that is theirs. Their marks stay with their teachers, under another nickname.
    pub async fn remove_player(&self, player: &ManagedPlayer) -> Result<()> {
        self.require_other(player)?;
        let remove = async {
            self.rooms.overrule_nicknames(player.key, None).await?;
            self.take_down_all(player.key).await?;
            self.store.delete_reports_of(&player.id).await?;
            self.accounts.remove(player.key).await
        };
        self.log().record(&[Entry::new("Removed", player.label())], remove).await
    }

    /// Deletes a score, and has the records and boards worked out again. Gives whose it was.
    pub async fn remove_score(&self, number: i64) -> Result<ManagedPlayer> {
        let owner = self.store.score_owner(number).await?.ok_or_else(|| Failure::not_found("score"))?;
        let owner = self.player(&handle(owner)).await?;
        let entry = Entry::new("Took down a score", format!("number {number}, of {}", owner.label()));
        self.log().record(&[entry], async { Ok(self.store.delete_score(owner.key, number).await?) }).await?;
        Ok(owner)
    }

    /// So that a slip cannot leave the site with nobody to run it.
    fn require_other(&self, player: &ManagedPlayer) -> Result<()> {
        if self.admin.is_some_and(|admin| admin.id == player.key) {
            return Err(Failure::new(Kind::Conflict, "own_account", "Only another admin can do that to your account."));
        }
        Ok(())
    }
}
