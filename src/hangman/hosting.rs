//! Hosting hangman: drawing phrases from the library, and the daily phrase.

use std::sync::Arc;

use jiff::civil::Date;
use parlour_core::dice::Seed;
use parlour_hangman::{Alphabet, Figure, Hangman, Mode, Move, Outcome, RoundResult, Setup, Shuffle, View};
use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;
use utoipa::ToSchema;

use super::lists::{DEFAULT_LIST, Lists};
use super::store::results::NewResult;
use crate::base::failure::{Failure, Result};
use crate::base::player::Player;
use crate::base::shares::Owner;
use crate::base::text::{self, nickname};
use crate::db::small_writes::Write;
use crate::scores::store::scoring::Subject;
use crate::sessions::{Audience, GameSessions, Hosted, MoveContext, MoveEffects, NewGame, Session, SessionRef};
use crate::web::game::GameId;

const DAILY_SLOT: &str = "daily:";

/// How to start a game of hangman.
#[derive(Default, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = NewHangman, example = json!({}))]
pub struct Start {
    /// The id of a list. The default is all the built-in phrases.
    pub list: Option<String>,
    /// Fixes the order of the phrases. The game is then unranked.
    pub seed: Option<Seed>,
    /// Play today's phrase, which takes neither `list` nor `seed`.
    #[serde(default)]
    pub daily: bool,
    /// What the misses draw, unless the list's owner has chosen.
    pub figure: Option<Figure>,
    /// The name that the list's owner sees beside the results.
    pub nickname: Option<String>,
}

/// A player's standing with the daily phrase.
#[derive(Serialize, ToSchema)]
pub struct Daily {
    /// Today's date, in the site's time zone.
    pub date: String,
    /// How today's round ended, if it has.
    #[schema(required)]
    pub outcome: Option<Outcome>,
    /// How many days in a row have been solved, up to today or yesterday.
    pub streak: usize,
}

impl Hosted for Hangman {
    const ID: GameId = GameId("hangman");

    type Library = Lists;
    type Content = Alphabet;
    type Move = Move;
    type View = View;
    type LogEntry = RoundResult;

    async fn content(lists: &Lists, _: Owner, edition: &str) -> Result<Arc<Alphabet>> {
        lists.alphabet(edition).await
    }

    async fn play_move(
        mut self,
        context: MoveContext<'_, Self>,
        action: Move,
    ) -> Result<(Self, Option<MoveEffects<RoundResult>>)> {
        let forfeit = matches!(action, Move::Finish).then(|| self.forfeit(&context)).flatten();
        let mut moved = MoveEffects::by(context.seat, self.play(context.content, action)?);
        if let Some(MoveEffects { entry, extra_rows, .. }) = &mut moved {
            *extra_rows = entry
                .as_ref()
                .and_then(|_| result_of(&self, &context))
                .map(|round| Box::new(round) as Box<dyn Write>)
                .or(forfeit);
        }
        Ok((self, moved))
    }

    fn subject(&self, alphabet: &Alphabet, lists: &Lists) -> Option<Subject> {
        let View { list: id, list_name: title, .. } = self.view(alphabet);
        (!lists.is_built_in(&id)).then_some(Subject { id, title })
    }

    fn forfeit(&self, context: &MoveContext<'_, Self>) -> Option<Box<dyn Write>> {
        let result = result_of(self, context).filter(|result| result.given_up)?;
        Some(Box::new(result))
    }

    fn is_defeat(&self, alphabet: &Alphabet) -> bool {
        self.view(alphabet).round.outcome == Some(Outcome::Lost)
    }

    fn view_for(&self, _: Audience, alphabet: &Alphabet) -> View {
        self.view(alphabet)
    }

    fn summary(view: &View) -> String {
        format!("{}, round {}", view.list_name, view.round.number)
    }

    fn has_ended(&self) -> bool {
        self.is_finished()
    }

    fn part_on_show(&self) -> Option<u32> {
        self.scored_part()
    }
}

/// The latest round as its list's owner would be told of it, if it has had a guess. One that is open is given up.
fn result_of(game: &Hangman, context: &MoveContext<'_, Hangman>) -> Option<NewResult> {
    let View { list: list_id, nickname, round, .. } = game.view(context.content);
    let is_begun = round.misses > 0 || round.score != 0;
    (is_begun && !context.library.is_built_in(&list_id)).then(|| NewResult {
        list_id,
        player_id: context.player.id,
        nickname,
        phrase: game.phrase().to_owned(),
        won: round.outcome == Some(Outcome::Won),
        given_up: round.outcome.is_none(),
        score: round.score,
        misses: round.misses as i64,
    })
}

/// A phrase's letters alone, so that a change of case or punctuation makes no new phrase.
fn letters(phrase: &str) -> String {
    phrase.to_lowercase().nfd().filter(|it| it.is_alphabetic()).collect()
}

impl GameSessions<Hangman> {
    /// Starts a game, or returns the one that the player has for today's phrase.
    pub async fn start_hangman(&self, player: &Player, start: Start) -> Result<Session<Hangman>> {
        let nickname = start.nickname.as_deref().map(nickname).transpose()?;
        let session = self.open_hangman(player, Start { nickname: nickname.clone(), ..start }).await?;
        if let Some(nickname) = &nickname {
            self.store.set_nickname(player.id, nickname).await?;
        }
        Ok(session)
    }

    async fn open_hangman(&self, player: &Player, start: Start) -> Result<Session<Hangman>> {
        if start.daily && (start.list.is_some() || start.seed.is_some()) {
            return Err(Failure::invalid("The daily phrase is the same for everyone: leave out `list` and `seed`."));
        }
        let lists = &self.library;
        let list = lists.find(start.list.as_deref().unwrap_or(DEFAULT_LIST)).await?;
        let count = list.edition.count as u32;
        let mut shuffle = Shuffle::new(start.seed.unwrap_or_else(|| Seed::from_bits(rand::random())), count);
        let (mode, draw, mut slot) = if start.daily {
            shuffle = Shuffle::new(lists.daily_seed(), count);
            let date = self.daily_date(player).await?;
            let day = date.duration_since(Date::constant(1970, 1, 1)).as_hours() / 24;
            (Mode::Daily(date.to_string()), day as u32, Some(format!("{DAILY_SLOT}{date}")))
        } else if list.challenge {
            (Mode::Challenge, 0, None)
        } else if lists.is_built_in(&list.id) && start.seed.is_none() {
            (Mode::Ranked, 0, None)
        } else {
            (Mode::Unranked, 0, None)
        };
        let content_id = list.edition.edition_id;
        let first = lists.phrase(&content_id, shuffle.position(draw)).await?;
        if mode == Mode::Challenge {
            if let Some(tried) = self.earlier_try(player, &list.id, &first.text).await? {
                return Ok(tried);
            }
            slot = Some(format!("challenge:{}:{}", list.id, text::digest(letters(&first.text))));
        }
        let setup = Setup {
            list: list.id,
            list_name: if start.daily { "Daily phrase".into() } else { list.name },
            shuffle,
            mode,
            figure: list.figure.as_deref().and_then(Figure::from_id).or(start.figure).unwrap_or_default(),
            nickname: start.nickname,
        };
        let game = Hangman::new(setup, first, &*lists.alphabet(&content_id).await?);
        self.start(player, NewGame { slot, ..NewGame::of(game, content_id) }).await
    }

    /// The player's try at a challenge's phrase. Release 1 named a try's slot for the edition, and not the phrase.
    async fn earlier_try(&self, player: &Player, list: &str, phrase: &str) -> Result<Option<Session<Hangman>>> {
        for id in self.store.tries(player.id, list).await? {
            match self.load(player, &id).await {
                Ok(tried) if letters(tried.game.phrase()) == letters(phrase) => return Ok(Some(tried)),
                Err(failure) if !failure.is_damage() => return Err(failure),
                _ => {}
            }
        }
        Ok(None)
    }

    /// Plays any move but the start of another round.
    pub async fn play_hangman(&self, target: SessionRef<'_>, action: Move) -> Result<Session<Hangman>> {
        self.play(target, async |_: &Session<Hangman>| Ok(action.clone())).await
    }

    /// Starts another round, on the next phrase of the shuffle.
    pub async fn next_hangman_round(&self, target: SessionRef<'_>) -> Result<Session<Hangman>> {
        let draw = async |session: &Session<Hangman>| {
            session.game.check_next_round()?;
            Ok(Move::NextRound(self.library.phrase(&session.content_id, session.game.next_position()).await?))
        };
        self.play(target, draw).await
    }

    /// Where a player stands with the daily phrase.
    pub async fn daily(&self, player: &Player) -> Result<Daily> {
        let day = |(slot, entry): (String, String)| {
            Some((
                slot.strip_prefix(DAILY_SLOT)?.parse().ok()?,
                serde_json::from_str::<RoundResult>(&entry).ok()?.outcome,
            ))
        };
        let days: Vec<_> = self.store.slot_entries(player.id, DAILY_SLOT).await?.into_iter().filter_map(day).collect();
        let clock = &self.store.clock;
        let latest = self.daily_date(player).await?;
        let outcome = days.first().filter(|(date, _)| *date == latest).map(|&(_, outcome)| outcome);
        let streak = streak(latest, &days, &self.store.broken_days().await?);
        Ok(Daily { date: clock.local(clock.now()).date().to_string(), outcome, streak })
    }

    /// The day whose phrase is a player's now. It is today, unless they have had a try since today began, or one at a
    /// later day's phrase, as they can have if the site's time zone has been changed.
    async fn daily_date(&self, player: &Player) -> Result<Date> {
        let clock = &self.store.clock;
        let today = clock.local(clock.now()).date();
        if !self.store.broken_days().await?.contains(&today) {
            return Ok(today);
        }
        let last = self.store.last_slot(player.id, DAILY_SLOT).await?.and_then(|(slot, begun_at)| {
            let date: Date = slot.strip_prefix(DAILY_SLOT)?.parse().ok()?;
            (date > today || clock.local(begun_at).date() == today).then_some(date)
        });
        Ok(last.unwrap_or(today))
    }
}

/// `days` is newest first. A day that is still to be played does not break the streak, and nor does an excused one.
fn streak(today: Date, days: &[(Date, Outcome)], excused: &[Date]) -> usize {
    let mut dates = std::iter::successors(Some(today), |date| date.yesterday().ok());
    let follows_on = |&&(played, outcome): &&(Date, Outcome)| {
        let is_due = |&date: &Date| date == played || date != today && !excused.contains(&date);
        outcome == Outcome::Won && dates.find(is_due) == Some(played)
    };
    days.iter().take_while(follows_on).count()
}

#[cfg(test)]
mod tests {
    use super::Outcome::{Lost, Won};
    use super::*;

    #[test]
    fn a_streak_ends_at_a_loss_or_a_day_off() {
        let march = |day| jiff::civil::date(2027, 3, day);
        let streak_of = |days: &[(i8, Outcome)]| {
            streak(march(9), &days.iter().map(|&(day, outcome)| (march(day), outcome)).collect::<Vec<_>>(), &[march(3)])
        };
        assert_eq!(streak_of(&[(9, Won), (8, Won), (6, Won)]), 2);
        assert_eq!(streak_of(&[(8, Won), (7, Won), (6, Lost), (5, Won)]), 2);
        assert_eq!(streak_of(&[(9, Lost), (8, Won)]), 0);
        assert_eq!(streak_of(&[(7, Won)]), 0);
        assert_eq!(streak_of(&[8, 7, 6, 5, 4, 2].map(|day| (day, Won))), 6);
    }
}
