//! Keeping the results of a contest's games as they are played.

use async_trait::async_trait;
use parlour_core::digest::Digest;

use super::store;
use crate::base::clock::{Clock, Millis};
use crate::base::failure::{Failure, Kind, Result};
use crate::base::player::PlayerId;
use crate::db::lookup::{self, Lookup, LookupQuery};
use crate::db::pool::Transaction;
use crate::db::small_writes::Write;
use crate::db::{self, Store};
use crate::sessions::{GameReport, Supervisor};

const TIMES: LookupQuery = LookupQuery { select: "opens_at, closes_at", from: "assignments WHERE id = wanted_key" };

pub struct Referee {
    /// Every move of a contest asks for one, so those that wait at the same moment share a statement.
    times: Lookup<(Millis, Millis)>,
    clock: Clock,
}

impl Referee {
    pub fn start(store: &Store) -> Self {
        Self { times: lookup::start(store.loads.clone(), TIMES), clock: store.clock.clone() }
    }
}

#[async_trait(?Send)]
impl Supervisor for Referee {
    async fn check_open(&self, assignment: &str) -> Result<()> {
        let now = self.clock.now();
        let detail = match self.times.ask(assignment.to_owned()).await? {
            Some((opens_at, closes_at)) if (opens_at..closes_at).contains(&now) => return Ok(()),
            Some((_, closes_at)) if now < closes_at => "The contest has been put off. Go on when it opens again.",
            _ => "The contest has closed, and this game counts as it stands.",
        };
        Err(Failure::new(Kind::Conflict, "finished", detail))
    }

    fn record(&self, session: &str, report: GameReport, has_ended: bool) -> Box<dyn Write> {
        Box::new(GameResult { session: session.to_owned(), report, has_ended })
    }
}

/// How a game stands. It is kept up to date, so that nothing has to be done for an unfinished game when time runs out.
struct GameResult {
    session: String,
    report: GameReport,
    has_ended: bool,
}

#[async_trait]
impl Write for GameResult {
    async fn write(&self, transaction: &mut Transaction, now: Millis) -> db::Result<i64> {
        // Two of a pupil's games may end on two servers at once, and the second mean must include the first result.
        const LOCK_MARK: &str = "UPDATE marks SET status = status
            WHERE (assignment, player_id) = (SELECT assignment, player_id FROM contest_games WHERE session_id = $1)
                AND (SELECT closes_at FROM assignments WHERE number = marks.assignment) > $2
            RETURNING assignment, player_id";
        const RESULT: &str =
            "UPDATE contest_games SET score = $2, finished = $3, summary = $4, moves = $5 WHERE session_id = $1";
        let lock = sqlx::query_as(LOCK_MARK).bind(&self.session).bind(now);
        let locked: Option<(i64, PlayerId)> = lock.fetch_optional(&mut *transaction).await?;
        let Some((assignment, pupil)) = locked else { return Ok(0) };

        let GameReport { points, summary, moves } = &self.report;
        // Two games that were never begun are no copies of each other.
        let moves = (*moves != Digest::EMPTY).then(|| moves.0.cast_signed());
        let result = sqlx::query(RESULT).bind(&self.session).bind(points).bind(i64::from(self.has_ended));
        let updated = result.bind(summary).bind(moves).execute(&mut *transaction).await?;
        // The teacher may have given another try while this waited for the lock.
        if updated.rows_affected() > 0 {
            store::update_mark(transaction, assignment, pupil).await?;
        }
        Ok(0)
    }
}
