//! A game of hangman as it is stored.

mod v1;

use super::round::Guess;
use super::{Figure, Hangman, Language, MAX_MISSES, Mode, Phrase, Round, Setup, Shuffle};
use crate::games::Game;
use crate::games::stored::{Damaged, Freeze, Stored, freeze_fields, freeze_variants, serialize_as_frozen};

impl Stored for Hangman {
    const LATEST_FORMAT: i64 = Self::FORMAT;

    fn encode(&self) -> Vec<u8> {
        serde_json::to_vec(&self.freeze()).expect("frozen types are plain data")
    }

    fn decode(format: i64, state: &[u8]) -> Result<Self, Damaged> {
        let latest: v1::Hangman = match format {
            1 => serde_json::from_slice(state).map_err(Damaged::because)?,
            _ => return Err(Damaged::unknown_format(format)),
        };
        let game = Self::thaw(latest)?;
        if game.round.misses() > MAX_MISSES || game.setup.shuffle.count == 0 {
            return Err(Damaged::because("no game could have come to it"));
        }
        Ok(game)
    }
}

serialize_as_frozen!(Hangman);
freeze_fields!(Hangman as v1::Hangman { setup, round, round_number, max_score, stopped });
freeze_fields!(Setup as v1::Setup { list, list_name, shuffle, mode, figure, nickname });
freeze_fields!(Shuffle as v1::Shuffle { seed, count });
freeze_fields!(Round as v1::Round { phrase, language, guesses, hint_shown });
freeze_fields!(Phrase as v1::Phrase { text, hint, category });
freeze_fields!(Guess as v1::Guess { key, revealed });
freeze_variants!(Mode as v1::Mode { Ranked, Unranked, Challenge, Daily(date) });
freeze_variants!(Figure as v1::Figure { Gallows, Snowman });

impl Freeze for Language {
    type Frozen = String;

    fn freeze(&self) -> String {
        self.code().to_owned()
    }

    fn thaw(code: String) -> Result<Self, Damaged> {
        Self::find(&code).ok_or_else(|| Damaged::Unknown("a language".into()))
    }
}
