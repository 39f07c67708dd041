//! Pupils, who are players with a class, and the guests who have asked to become one.

use sqlx::{Any, Executor};

use super::ClassChange;
use crate::accounts::store::players;
use crate::base::player::{Player, PlayerId};
use crate::db::columns::from_row;
use crate::db::error::StoreError;
use crate::db::{Quota, Result, Store};

pub struct PupilRow {
    pub id: PlayerId,
    pub name: String,
    /// It is empty for an applicant, and once the class is being deleted.
    pub card_hash: String,
}
from_row!(PupilRow { id, name, card_hash });

/// A guest's request to join a class.
pub struct Application {
    pub class_name: String,
    pub name: String,
}
from_row!(Application { class_name, name });

/// A pupil's best on a leaderboard.
pub struct ClassBest {
    pub player_id: PlayerId,
    pub name: String,
    pub board: String,
    pub score: i64,
}
from_row!(ClassBest { player_id, name, board, score });

impl Store {
    /// A class's pupils, in the order that they were added.
    pub async fn pupils(&self, database: impl Executor<'_, Database = Any>, class: &str) -> Result<Vec<PupilRow>> {
        let query = sqlx::query_as(
            "SELECT id, name, COALESCE(card_hash, '') AS card_hash FROM players WHERE class_id = $1 ORDER BY id",
        );
        Ok(query.bind(class).fetch_all(database).await?)
    }

    /// The id of a player's class, if they are a pupil.
    pub async fn class_of(&self, player: PlayerId) -> Result<Option<String>> {
        let query = sqlx::query_scalar("SELECT class_id FROM players WHERE id = $1").bind(player);
        Ok(query.fetch_optional(&self.readers).await?.flatten())
    }

    /// Whether a viewer may see what somebody has made. A pupil's things are seen only by their class, its teachers
    /// and admins. What is built in has no maker.
    pub async fn may_see(&self, viewer: Option<&Player>, maker: Option<PlayerId>) -> Result<bool> {
        let viewer = viewer.map(|viewer| viewer.id);
        match maker {
            Some(maker) if viewer != Some(maker) => Ok(!self.is_hidden_from(viewer, maker).await?),
            _ => Ok(true),
        }
    }

    /// Whether `maker` is a pupil whose things are not for `viewer`.
    pub async fn is_hidden_from(&self, viewer: Option<PlayerId>, maker: PlayerId) -> Result<bool> {
        let query = sqlx::query(
            "SELECT id FROM players maker WHERE id = $1 AND class_id IS NOT NULL
             AND NOT EXISTS (SELECT 1 FROM players WHERE id = $2 AND (admin = 1 OR class_id = maker.class_id))
             AND NOT EXISTS (SELECT 1 FROM class_teachers WHERE player_id = $2 AND class_id = maker.class_id)",
        );
        // No player has the key 0.
        let row = query.bind(maker).bind(viewer.unwrap_or(0)).fetch_optional(&self.readers).await?;
        Ok(row.is_some())
    }

    /// The bests of a class's pupils in a period, the highest first.
    pub async fn bests_of_class(&self, class: &str, period: &str) -> Result<Vec<ClassBest>> {
        let query = sqlx::query_as(
            "SELECT player_id, name, board, score FROM players JOIN bests ON player_id = id
             WHERE class_id = $1 AND period = $2 AND suspended = 0 ORDER BY score DESC, score_id",
        );
        Ok(query.bind(class).bind(period).fetch_all(&self.readers).await?)
    }

    pub async fn applicants(&self, database: impl Executor<'_, Database = Any>, class: &str) -> Result<Vec<PupilRow>> {
        let query = sqlx::query_as(
            "SELECT player_id AS id, name, '' AS card_hash FROM class_applicants WHERE class_id = $1 ORDER BY player_id",
        );
        Ok(query.bind(class).fetch_all(database).await?)
    }

    pub async fn application_of(&self, guest: PlayerId) -> Result<Option<Application>> {
        let query = sqlx::query_as(
            "SELECT classes.name AS class_name, class_applicants.name AS name
             FROM class_applicants JOIN classes ON id = class_id WHERE player_id = $1",
        );
        Ok(query.bind(guest).fetch_optional(&self.readers).await?)
    }

    /// Adds an applicant, unless the quota refuses the number who would then be waiting.
    pub async fn add_applicant(&self, guest: PlayerId, class: &str, name: &str, quota: impl Quota<i64>) -> Result<()> {
        const ADD: &str = "INSERT INTO class_applicants (player_id, class_id, name) VALUES ($1, $2, $3)
            ON CONFLICT (player_id) DO UPDATE SET class_id = $2, name = $3";
        const COUNT: &str = "SELECT COUNT(*) FROM class_applicants WHERE class_id = $1";
        let mut transaction = self.lock_class(class).await?.transaction;
        sqlx::query(ADD).bind(guest).bind(class).bind(name).execute(&mut transaction).await?;
        quota(sqlx::query_scalar(COUNT).bind(class).fetch_one(&mut transaction).await?)?;
        Ok(transaction.commit().await?)
    }
}

impl ClassChange {
    /// Adds a pupil, who must be given a card before the change is committed.
    pub async fn add_pupil(&mut self, name: &str) -> Result<PlayerId> {
        let pupil = players::insert(&mut self.transaction, name, self.now).await?;
        self.move_in(pupil, name).await?;
        Ok(pupil)
    }

    /// Makes a guest or another class's pupil one of this class's. They are excused the work that they have not begun.
    pub async fn move_in(&mut self, player: PlayerId, name: &str) -> Result<()> {
        // An account, or somebody who is being deleted, cannot become a pupil.
        const MOVE: &str = "UPDATE players SET class_id = $2, name = $3, nickname = NULL, archived = 0
            WHERE id = $1 AND name_key IS NULL AND name <> ''";
        const EXCUSE: &str = "DELETE FROM marks WHERE player_id = $1 AND status = 0
            AND EXISTS (SELECT 1 FROM assignments WHERE number = assignment AND closes_at > $2)";
        let moved =
            sqlx::query(MOVE).bind(player).bind(&self.class.id).bind(name).execute(&mut self.transaction).await?;
        if moved.rows_affected() == 0 {
            return Err(StoreError::Gone);
        }
        sqlx::query(EXCUSE).bind(player).bind(self.now).execute(&mut self.transaction).await?;
        Ok(())
    }

    /// Makes an applicant a pupil, who must be given a card before the change is committed.
    pub async fn admit(&mut self, store: &Store, applicant: PlayerId, name: &str) -> Result<()> {
        self.move_in(applicant, name).await?;
        store.update_standing(&mut self.transaction, applicant).await
    }

    pub async fn turn_away(&mut self, applicant: PlayerId) -> Result<()> {
        let query = sqlx::query("DELETE FROM class_applicants WHERE player_id = $1 AND class_id = $2");
        query.bind(applicant).bind(&self.class.id).execute(&mut self.transaction).await?;
        Ok(())
    }

    pub async fn rename_pupil(&mut self, pupil: PlayerId, name: &str) -> Result<()> {
        let query = sqlx::query("UPDATE players SET name = $3 WHERE id = $1 AND class_id = $2");
        query.bind(pupil).bind(&self.class.id).bind(name).execute(&mut self.transaction).await?;
        Ok(())
    }

    pub async fn set_card(&mut self, pupil: PlayerId, card_hash: &str) -> Result<()> {
        let query = sqlx::query("UPDATE players SET card_hash = $3 WHERE id = $1 AND class_id = $2");
        query.bind(pupil).bind(&self.class.id).bind(card_hash).execute(&mut self.transaction).await?;
        Ok(())
    }

    /// Ends a pupil's sign-ins and API tokens.
    pub async fn end_tokens(&mut self, pupil: PlayerId) -> Result<()> {
        sqlx::query("DELETE FROM tokens WHERE player_id = $1").bind(pupil).execute(&mut self.transaction).await?;
        Ok(())
    }
}
