//! What the site knows of contests. Only pupils enter them, so no entry is ever merged.

use std::sync::Arc;

use actix_web::web;
use async_trait::async_trait;
use futures_util::stream;
use serde_json::json;
use utoipa_actix_web::service_config::ServiceConfig;

use super::referee::Referee;
use super::{ContestGames, ContestsFeature, KIND, api, pages};
use crate::base::failure::Result;
use crate::base::player::{Player, PlayerId};
use crate::classes::{Task, WorkKeeper};
use crate::db;
use crate::db::pool::Transaction;
use crate::db::registration::{Contents, StoredData, Table};
use crate::sessions::Supervisor;
use crate::web::feature::Feature;
use crate::web::site::Site;
use crate::web::stream::Sink;

const TABLES: [Table; 3] = [
    Table::new("contests", Contents::Site),
    Table::new("contest_deals", Contents::Site),
    Table::new("contest_games", Contents::Exported("contests")),
];

impl StoredData for ContestsFeature {
    fn tables(&self) -> &'static [Table] {
        &TABLES
    }
}

#[async_trait(?Send)]
impl WorkKeeper for ContestsFeature {
    async fn clear_work(&self, transaction: &mut Transaction, assignment: i64, pupil: PlayerId) -> db::Result<()> {
        let query = sqlx::query("DELETE FROM contest_games WHERE assignment = $1 AND player_id = $2");
        query.bind(assignment).bind(pupil).execute(transaction).await?;
        Ok(())
    }
}

#[async_trait(?Send)]
impl Feature for ContestsFeature {
    async fn open(&self, site: &mut Site) -> Result<()> {
        site.add(ContestGames::default());
        site.add::<Arc<dyn Supervisor>>(Arc::new(Referee::start(&site.store)));
        site.add_assignment_kind(&ContestsFeature);
        site.add_work_keeper(&ContestsFeature);
        Ok(())
    }

    fn api(&self, config: &mut ServiceConfig) {
        api::routes(config);
    }

    fn pages(&self, config: &mut web::ServiceConfig) {
        pages::routes(config);
    }

    async fn export(&self, site: &Site, player: &Player, sink: &mut Sink) -> Result<()> {
        let mut tasks = site.classes().tasks_for(player.id).await?;
        tasks.retain(|task| task.row.kind == KIND);
        let write = async |sink: &mut Sink, task: Task| {
            let games = site.store.contest_games_of(task.row.number, player.id).await?;
            let games = games.iter().map(|game| {
                json!({"entry": game.entry, "session": game.session_id, "score": game.score, "finished": game.finished})
            });
            sink.json(&json!({"assignment": task.row.id, "games": Vec::from_iter(games)})).await
        };
        sink.key("contests").await?;
        sink.array_with(stream::iter(tasks.into_iter().map(Ok)), write).await
    }
}
