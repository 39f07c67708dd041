//! A game of hangman as it is stored.

pub(super) mod v1;
mod v2;

use parlour_core::stored::{Damaged, Freeze, Stored, freeze_fields, freeze_variants};

use crate::round::Guess;
use crate::rules::Rules;
use crate::{Figure, Hangman, Language, MAX_MISSES, Mode, Phrase, Round, Setup, Shuffle};

impl Stored for Hangman {
    const LATEST_FORMAT: i64 = 2;

    fn encode(&self) -> Vec<u8> {
        let frozen = v2::Hangman { rules: self.round.rules.freeze(), game: self.freeze() };
        serde_json::to_vec(&frozen).expect("frozen types are plain data")
    }

    fn decode(format: i64, state: &[u8]) -> Result<Self, Damaged> {
        let latest: v2::Hangman = match format {
            1 => v2::Hangman { rules: v2::Rules::V1, game: serde_json::from_slice(state).map_err(Damaged::because)? },
            2 => serde_json::from_slice(state).map_err(Damaged::because)?,
            _ => return Err(Damaged::unknown_format(format)),
        };
        let mut game = Self::thaw(latest.game)?;
        game.round.rules = Rules::thaw(latest.rules)?;
        if game.round.misses() > MAX_MISSES || game.setup.shuffle.count == 0 {
            return Err(Damaged::because("no game could have come to it"));
        }
        Ok(game)
    }
}

// Format 2 is format 1 with the rules beside it, so these leave the rules to `encode` and `decode`.
freeze_fields!(Hangman as v1::Hangman { setup, round, round_number, max_score, stopped });
freeze_fields!(Setup as v1::Setup { list, list_name, shuffle, mode, figure, nickname });
freeze_fields!(Shuffle as v1::Shuffle { seed, count });
freeze_fields!(Phrase as v1::Phrase { text, hint, category });
freeze_fields!(Guess as v1::Guess { key, revealed });
freeze_variants!(Mode as v1::Mode { Ranked, Unranked, Challenge, Daily(date) });
freeze_variants!(Rules as v2::Rules { V1, V2 });
freeze_variants!(Figure as v1::Figure { Gallows, Snowman });

impl Freeze for Round {
    type Frozen = v1::Round;

    fn freeze(&self) -> v1::Round {
        let Self { phrase, language, guesses, hint_shown, rules: _ } = self;
        v1::Round {
            phrase: phrase.freeze(),
            language: language.freeze(),
            guesses: guesses.freeze(),
            hint_shown: *hint_shown,
        }
    }

    fn thaw(frozen: v1::Round) -> Result<Self, Damaged> {
        Ok(Self {
            phrase: Freeze::thaw(frozen.phrase)?,
            language: Freeze::thaw(frozen.language)?,
            guesses: Freeze::thaw(frozen.guesses)?,
            hint_shown: frozen.hint_shown,
            rules: Rules::default(),
        })
    }
}

impl Freeze for Language {
    type Frozen = String;

    fn freeze(&self) -> String {
        self.code().to_owned()
    }

    fn thaw(code: String) -> Result<Self, Damaged> {
        Self::find(&code).ok_or_else(|| Damaged::Unknown("a language".into()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Alphabet, Move};

    #[test]
    fn a_game_in_format_1_keeps_its_rules_through_saves_and_later_rounds() {
        let state = r#"{"round_number": 1, "max_score": null, "stopped": false,
            "setup": {"list": "a", "list_name": "A", "shuffle": {"seed": 1, "count": 2}, "mode": "unranked",
                "figure": "gallows", "nickname": null},
            "round": {"phrase": {"text": "ﬁn", "hint": null, "category": null}, "language": "en",
                "guesses": [{"key": "f", "revealed": 1}], "hint_shown": false}}"#;
        let mut game = Hangman::decode(1, state.as_bytes()).unwrap();
        let alphabet = Alphabet::for_list(Language::ENGLISH, &[]);
        for action in [Move::typed("n"), Move::NextRound(Phrase::plain("ﬁsh")), Move::typed("i")] {
            game.play(&alphabet, action).unwrap();
            game = Hangman::decode(Hangman::LATEST_FORMAT, &game.encode()).unwrap();
        }
        assert_eq!((game.max_score, game.round.pattern().as_str(), game.round.misses()), (Some(20), "***", 1));
    }
}
