//! `parlour hangman`: the same rules and the same files, in a terminal.

use std::io::{Write, stdout};
use std::path::{Path, PathBuf};

use clap::Args;
use parlour_core::budget::{Allowance, Budget};
use parlour_core::dice::Seed;
use parlour_hangman::{
    Figure, Hangman, Language, MAX_MISSES, MISS_COST, Mode, Move, POINTS_PER_PLACE, Phrase, Setup, Shuffle, View,
};
use parlour_wordlist::{self as import, Import, MAX_FILE_BYTES, Options};

use super::terminal::Terminal;
use super::{Result, counted, read_file};
use crate::hangman::lists::built_in_phrases;

/// How many skipped entries are listed before the game.
const SKIPS_SHOWN: usize = 10;

#[derive(Args)]
pub struct Play {
    /// A file of phrases. Without it, you are asked
    file: Option<PathBuf>,
    /// The list's language, such as es
    #[arg(long)]
    language: Option<Language>,
    /// The file's encoding, such as windows-1251, if it is guessed wrongly
    #[arg(long)]
    encoding: Option<String>,
    /// Build a snowman instead of a gallows
    #[arg(long)]
    snowman: bool,
}

impl Play {
    pub fn run(self) -> Result {
        let mut terminal = Terminal::open(false)?;
        welcome(&mut terminal)?;
        let Some(list) = self.choose_list(&mut terminal)? else { return Ok(()) };
        report_reading(&mut terminal, &list)?;

        let shuffle = Shuffle::new(Seed::from_bits(rand::random()), list.phrases.len() as u32);
        let figure = if self.snowman { Figure::Snowman } else { Figure::Gallows };
        let setup = Setup {
            list: String::new(),
            list_name: String::new(),
            shuffle,
            mode: Mode::Unranked,
            figure,
            nickname: None,
        };
        let first_phrase = choose_random_phrase(&list.phrases, shuffle.position(0));
        let mut game = Hangman::new(setup, first_phrase, &list.alphabet);
        print_hangman(&game.view(&list.alphabet))?;
        while !game.is_finished() {
            let action = next_move(&mut terminal, &game, &list)?;
            match game.play(&list.alphabet, action) {
                Ok(_) if game.is_finished() => terminal.say(&format!("\n{}", game.view(&list.alphabet).message))?,
                Ok(_) => print_hangman(&game.view(&list.alphabet))?,
                Err(refusal) => terminal.say(&refusal.to_string())?,
            }
        }
        Ok(())
    }

    /// Asks until a file reads, or the input ends.
    fn choose_list(&self, terminal: &mut Terminal) -> Result<Option<Import>> {
        if let Some(file) = &self.file {
            return self.read(file).map(Some);
        }
        while let Some(name) = terminal.ask("File of phrases (or Enter for the built-in ones): ")? {
            match name.trim().trim_matches(['"', '\'']) {
                "" => return Ok(Some(built_in_phrases()?)),
                name => match self.read(Path::new(name)) {
                    Ok(list) => return Ok(Some(list)),
                    Err(error) => terminal.say(&error.to_string())?,
                },
            }
        }
        Ok(None)
    }

    fn read(&self, file: &Path) -> Result<Import> {
        let options = Options { language: self.language, encoding: self.encoding.clone(), ..Options::default() };
        let bytes = read_file(file, MAX_FILE_BYTES)?;
        let list = import::read(&bytes, &options, &Budget::new(Allowance::UNLIMITED));
        Ok(list.map_err(|error| format!("{}: {error}", file.display()))?)
    }
}

fn welcome(terminal: &mut Terminal) -> Result {
    terminal.say(&format!(
        "Welcome to hangman!\n\nGuess the phrase a letter at a time. A letter earns {POINTS_PER_PLACE} points for each \
         place that it reveals. A guess that reveals nothing, even a repeat, is a miss and costs {MISS_COST}. \
         {MAX_MISSES} misses lose the round.\n\nType the whole phrase to solve it, ? for the hint, or ! to stop.\n"
    ))
}

fn report_reading(terminal: &mut Terminal, list: &Import) -> Result {
    let mut lines = vec![format!("Read {}.", counted(list.phrases.len(), "phrase"))];
    lines.extend(list.reading.notes.iter().cloned());
    for skipped in list.skipped.iter().take(SKIPS_SHOWN) {
        lines.push(format!("Line {} was left out: {}.", skipped.line, skipped.reason));
    }
    if list.skipped_count > SKIPS_SHOWN {
        lines.push(format!("{} were left out in all.", list.skipped_count));
    }
    terminal.say(&lines.join("\n"))
}

/// The phrase that a shuffle has put next, so none comes again until all have been played.
fn choose_random_phrase(phrases: &[Phrase], shuffled_position: u32) -> Phrase {
    phrases[shuffled_position as usize].clone()
}

fn print_hangman(view: &View) -> Result {
    Ok(write!(stdout(), "\n{view}")?)
}

fn next_move(terminal: &mut Terminal, game: &Hangman, list: &Import) -> Result<Move> {
    let is_round_over = game.check_next_round().is_ok();
    if !is_round_over {
        return ask_for_guess(terminal);
    }
    while let Some(line) = terminal.ask("(Y/N) ")? {
        match line.trim().to_lowercase().as_str() {
            "!" | "n" | "no" => break,
            "y" | "yes" => return Ok(Move::NextRound(choose_random_phrase(&list.phrases, game.next_position()))),
            _ => {}
        }
    }
    Ok(Move::Finish)
}

fn ask_for_guess(terminal: &mut Terminal) -> Result<Move> {
    while let Some(line) = terminal.ask("Your guess: ")? {
        match line.trim() {
            "!" => break,
            "" => {}
            "?" => return Ok(Move::Hint),
            guess => return Ok(Move::typed(guess)),
        }
    }
    Ok(Move::Finish)
}
