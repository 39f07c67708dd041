//! Hosting hangman: starting games, and drawing phrases from their lists.

use std::sync::Arc;

use parlour_core::dice::Seed;
use parlour_hangman::{
    Alphabet, Figure, Hangman, Language, Mode, Move, Outcome, Phrase, RoundResult, Setup, Shuffle, View,
};
use serde::Deserialize;
use unicode_normalization::UnicodeNormalization;
use utoipa::ToSchema;

use super::lists::{COMMON_WORDS, COMMON_WORDS_ID, DEFAULT_LIST, Lists};
use super::store::daily::daily_slot;
use super::store::results::NewResult;
use crate::base::clock::days_since_1970;
use crate::base::failure::{Failure, Result};
use crate::base::player::Player;
use crate::base::shares::Owner;
use crate::base::text::{self, nickname};
use crate::db::small_writes::Write;
use crate::hangman::schemas;
use crate::scores::store::scoring::{ScoreDetails, Subject};
use crate::sessions::{
    self, Audience, GameReport, GameSessions, Hosted, MoveContext, MoveEffects, NewGame, Session, SessionRef,
};
use crate::web::game::GameId;

/// How to start a game of hangman.
#[derive(Default, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = NewHangman, example = json!({}))]
pub struct Start {
    /// The id of a list. The default is all the built-in phrases. `common-words` is one round, as a contest would deal it.
    pub list: Option<String>,
    /// Fixes the order of the phrases. The game is then unranked.
    #[schema(value_type = Option<schemas::Seed>)]
    pub seed: Option<Seed>,
    /// Play today's phrase, which takes neither `list` nor `seed`.
    #[serde(default)]
    pub daily: bool,
    /// What the misses draw, unless the list's owner has chosen.
    #[schema(value_type = Option<schemas::Figure>)]
    pub figure: Option<Figure>,
    /// The name that the list's owner sees beside the results.
    pub nickname: Option<String>,
    /// Your own name for this game, such as a bot's version, which your history shows.
    pub label: Option<String>,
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
        let forfeit = if matches!(action, Move::Finish) { self.forfeit(&context) } else { None };
        let played = self.play(context.content, action)?;
        let Some(mut effects) = MoveEffects::by(context.seat, played) else { return Ok((self, None)) };
        effects.extra_rows = forfeit;
        // Only a round that has just ended makes an entry in the log.
        if effects.entry.is_some()
            && let Some(round) = result_of(&self, &context)
        {
            effects.extra_rows = Some(Box::new(round));
        }
        Ok((self, Some(effects)))
    }

    fn score_details(&self, alphabet: &Alphabet, lists: &Lists) -> ScoreDetails {
        let View { list: id, list_name: title, .. } = self.view(alphabet);
        let subject = (!lists.is_built_in(&id)).then_some(Subject { id, title });
        ScoreDetails { subject, ..ScoreDetails::default() }
    }

    fn report(&self, alphabet: &Alphabet) -> Option<GameReport> {
        let round = self.view(alphabet).round;
        let summary = match (round.outcome, round.phrase) {
            (Some(Outcome::Won), Some(phrase)) => phrase,
            (_, Some(phrase)) => format!("{phrase} (lost)"),
            (_, None) => round.pattern,
        };
        Some(GameReport { points: round.score, summary, moves: self.guesses_digest() })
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
    if !is_begun || context.library.is_built_in(&list_id) {
        return None;
    }
    Some(NewResult {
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
    phrase.to_lowercase().nfd().filter(|character| character.is_alphabetic()).collect()
}

/// A game of one round, such as a contest deals.
fn on_a_common_word(start: Start) -> NewGame<Hangman> {
    let seed = start.seed.unwrap_or_else(|| Seed::from_bits(rand::random()));
    let shuffle = Shuffle::new(seed, COMMON_WORDS.len() as u32);
    let word = COMMON_WORDS[shuffle.position(0) as usize];
    let setup = Setup {
        list: COMMON_WORDS_ID.into(),
        list_name: "Common words".into(),
        shuffle,
        mode: Mode::Challenge,
        figure: start.figure.unwrap_or_default(),
        nickname: None,
    };
    let alphabet = Alphabet::for_list(Language::ENGLISH, &[]);
    NewGame::of(Hangman::new(setup, Phrase::plain(word), &alphabet), Lists::keyboard_id(&alphabet))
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
        let label = sessions::label(start.label.as_deref())?;
        if start.list.as_deref() == Some(COMMON_WORDS_ID) {
            return self.start(player, NewGame { label, ..on_a_common_word(start) }).await;
        }
        let lists = &self.library;
        let list = lists.find_for(Some(player), start.list.as_deref().unwrap_or(DEFAULT_LIST)).await?;
        let count = list.edition.count as u32;
        let mut seed = start.seed.unwrap_or_else(|| Seed::from_bits(rand::random()));
        let mut first_draw = 0;
        let mut slot = None;
        let mode = if start.daily {
            // Everyone has the same shuffle, and each day takes its next phrase.
            let date = self.daily_date(player).await?;
            seed = lists.daily_seed();
            first_draw = days_since_1970(date) as u32;
            slot = Some(daily_slot(date));
            Mode::Daily(date.to_string())
        } else if list.challenge {
            Mode::Challenge
        } else if lists.is_built_in(&list.id) && start.seed.is_none() {
            Mode::Ranked
        } else {
            Mode::Unranked
        };
        let shuffle = Shuffle::new(seed, count);
        let content_id = list.edition.edition_id;
        let first = lists.phrase(&content_id, shuffle.position(first_draw)).await?;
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
        let alphabet = lists.alphabet(&content_id).await?;
        let game = Hangman::new(setup, first, &alphabet);
        self.start(player, NewGame { slot, label, ..NewGame::of(game, content_id) }).await
    }

    /// The player's try at a challenge's phrase. Version 0.1 named a try's slot for the edition, and not the phrase.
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
            let phrase = self.library.phrase(&session.content_id, session.game.next_position()).await?;
            Ok(Move::NextRound(phrase))
        };
        self.play(target, draw).await
    }
}
