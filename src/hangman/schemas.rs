//! The crates' types that this feature's API uses, as the OpenAPI document knows them.

use crate::web::described::Described;

pub type Figure = Described<parlour_hangman::Figure>;
pub type GivenAnswer = Described<parlour_hangman::lesson::GivenAnswer>;
pub type Options = Described<parlour_wordlist::Options>;
pub type Outcome = Described<parlour_hangman::Outcome>;
pub type Phase = Described<parlour_hangman::lesson::Phase>;
pub type Phrase = Described<parlour_hangman::Phrase>;
pub type PracticeStage = Described<parlour_practice::Stage>;
pub type Puzzle = Described<parlour_hangman::lesson::Puzzle>;
pub type Reading = Described<parlour_wordlist::Reading>;
pub type RoomTurn = Described<parlour_hangman::lesson::RoomTurn>;
pub type RoundView = Described<parlour_hangman::RoundView>;
pub type Seed = Described<parlour_core::dice::Seed>;
pub type Skipped = Described<parlour_wordlist::Skipped>;
pub type Style = Described<parlour_hangman::lesson::Style>;
pub type Team = Described<parlour_hangman::lesson::Team>;
pub type View = Described<parlour_hangman::View>;
pub type VoteCount = Described<parlour_hangman::lesson::VoteCount>;
