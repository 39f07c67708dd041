//! Games of Space Invasion, played again.

use futures_util::TryStreamExt;
use parlour_core::Refusal;
use parlour_core::budget::{Allowance, Budget};
use parlour_core::dice::Seed;
use parlour_core::stored::Damaged;
use parlour_invaders::seated::SeatedGame;
use parlour_invaders::{Replay, Tick, View};

use super::{LogEntry, Note};
use crate::base::failure::{Failure, Result};
use crate::base::player::Player;
use crate::base::shares::Owner;
use crate::base::work::SHORT_JOB;
use crate::contests::ContestAccess;
use crate::sessions::{Audience, GameSessions, Session};
use crate::web::site::Site;

/// How many scenes are sent at a time.
const SCENES: usize = 150;
/// What playing one tick again costs, in a budget's steps.
const STEPS_PER_TICK: usize = 200;
/// Enough to play the first ten hours of a game again.
const LONGEST_REPLAY: Allowance = Allowance { steps: 3 * SHORT_JOB.steps, ..SHORT_JOB };

/// A game, with what one viewer may know of it.
pub struct Watched {
    pub session: Session<SeatedGame>,
    /// A contest's seed is kept from pupils until the contest closes.
    pub seed: Option<Seed>,
    /// A bot's notes are for its author, and for the teacher who set the contest.
    shows_notes: bool,
}

impl Watched {
    /// Others may watch a ranked game, and a contest's game as the contest allows. The rest are their players' own.
    pub async fn find(site: &Site, viewer: Option<&Player>, id: &str) -> Result<Self> {
        let games = site.invaders();
        let row = games.row_to_review(id).await?;
        let audience = games.audience(viewer, &row).await?;
        let is_player = audience != Audience::Spectator;
        let access = match &row.assignment {
            Some(assignment) => ContestAccess::of(site, viewer, assignment).await?,
            None => ContestAccess::Nothing,
        };
        let is_contest_open_to_them = access != ContestAccess::Nothing;
        let may_watch = is_player
            || is_contest_open_to_them
            || (site.store.is_ranked(id).await? && games.may_look_on(viewer, id).await?);
        if !may_watch {
            return Err(Failure::not_found("replay"));
        }
        let session = games.open(row, audience, Owner::Site).await?;
        let seed =
            if is_contest_open_to_them { Some(session.game.setup().seed) } else { session.game.game.known_seed() };
        Ok(Self { session, seed, shows_notes: is_player || access == ContestAccess::Teacher })
    }

    /// A contest's game counts as it stands, so it can be watched as far as it has gone.
    pub fn has_replay(&self) -> bool {
        self.session.game.game.is_finished() || self.session.assignment.is_some()
    }

    /// The most memory that its replay takes.
    pub fn replay_bytes(&self) -> usize {
        self.session.log_bytes as usize
    }

    /// Its replay, and any notes that the viewer may read.
    pub async fn replay(&self, site: &Site) -> Result<(Replay, Vec<Note>)> {
        if !self.has_replay() {
            return Err(Refusal::not_now("not_finished", "A game has a replay once it is over.").into());
        }
        let mut all_inputs = Vec::new();
        let mut notes = Vec::new();
        let mut log = std::pin::pin!(site.store.whole_log(&self.session.id));
        while let Some(row) = log.try_next().await? {
            // A game under way may have moved on since it was loaded.
            if row.version > self.session.version {
                break;
            }
            let inputs = match serde_json::from_str(&row.entry).map_err(Damaged::because)? {
                LogEntry::Inputs(inputs) => inputs,
                LogEntry::Noted { inputs, note } => {
                    notes.extend(self.shows_notes.then_some(note));
                    inputs
                }
            };
            for held in inputs {
                held.append_to(&mut all_inputs);
            }
        }
        Ok((self.session.game.game.replay(all_inputs), notes))
    }

    /// Part of its replay as a view on every so many ticks, and the tick that the next part begins on.
    pub async fn scenes(
        &self,
        site: &Site,
        asker: Owner,
        from: Tick,
        every: Tick,
    ) -> Result<(Vec<View>, Option<Tick>)> {
        let (replay, _) = self.replay(site).await?;
        let length = replay.length();
        let play_again = move |budget: &Budget| {
            charge_for(length.min(from as usize), budget)?;
            Ok::<Vec<View>, Failure>(replay.scenes(from, every)?.take(SCENES).collect())
        };
        let mut scenes = site.work.run_growing(asker, LONGEST_REPLAY, play_again).await?.release()?;
        // They are played again with no clock, which is what can cost a live game its rank.
        let View { ranked, unranked_reason, .. } = self.session.view()?.view.game;
        for scene in &mut scenes {
            scene.seed = self.seed;
            scene.ranked = ranked;
            scene.unranked_reason = unranked_reason;
        }
        let next = scenes.last().filter(|last| (last.tick as usize) < length).map(|last| last.tick + every);
        Ok((scenes, next))
    }

    /// The ticks on which a ship was hit.
    pub async fn hits(&self, site: &Site, asker: Owner) -> Result<Vec<Tick>> {
        let (replay, _) = self.replay(site).await?;
        let play_again = move |budget: &Budget| {
            charge_for(replay.length(), budget)?;
            Ok(replay.hits()?)
        };
        site.work.run_growing(asker, LONGEST_REPLAY, play_again).await?.release()
    }
}

fn charge_for(ticks: usize, budget: &Budget) -> Result<()> {
    let too_far = |_| Failure::too_much_work("That is too far into the game to be shown.");
    budget.spend(STEPS_PER_TICK * ticks).map_err(too_far)
}

impl GameSessions<SeatedGame> {
    /// Whether a viewer may see a game that they do not play in. A pupil's games stay within their class.
    pub(super) async fn may_look_on(&self, viewer: Option<&Player>, session: &str) -> Result<bool> {
        for pupil in self.store.pupils_at(session).await? {
            if !self.store.may_see(viewer, Some(pupil)).await? {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
