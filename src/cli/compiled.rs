//! `parlour fiction`, for a story in Z-code or Glulx. Its saved game is a Quetzal file in the working folder.

use std::path::{Path, PathBuf};

use parlour_core::budget::{Allowance, Budget};
use parlour_core::dice::Seed;
use parlour_reading::quetzal::MAX_SAVE_BYTES;
use parlour_reading::{
    Awaits, Belongings, Contents, Engine, Input, Reading, Save, SavedGame, System, Turn, TurnLimits, plain_text,
};

use super::terminal::Terminal;
use super::{Result, read_file};
use crate::base::clock::Clock;

/// A turn's text is shown when it ends, so one that only ever prints has to be stopped somewhere.
const MOST_PRINTED: usize = 50_000_000;

/// A terminal waits for a whole line, so the reader types this to fire a story's timer.
const WAIT: &str = "/wait";
/// The value of a link comes after this.
const LINK: &str = "/link ";

const NO_FILE: &str = "[The story itself does not save here, so there is no file. This lasts only until you leave.]\n";

/// Plays a story until it quits, or the input ends.
pub fn play(terminal: Terminal, path: &Path, file: &[u8], seed: Seed) -> Result {
    let explain = |reason| format!("{}: {reason}", path.display());
    let contents = Contents::of(file).map_err(explain)?;
    match contents.system {
        System::Zcode => {
            let story: parlour_zmachine::Story = contents.load(file).map_err(explain)?;
            read(terminal, &story, &save_path(path, "qzl"), seed)
        }
        System::Glulx => {
            let story: parlour_glulx::Story = contents.load(file).map_err(explain)?;
            read(terminal, &story, &save_path(path, "glksave"), seed)
        }
    }
}

fn read<E: Engine>(mut terminal: Terminal, story: &E, save_path: &Path, seed: Seed) -> Result {
    let clock = Clock::default();
    let limits = TurnLimits { budget: &Budget::new(Allowance::UNLIMITED), max_printed_chars: MOST_PRINTED };
    let mut belongings = Belongings::none(clock.now());
    let Turn { mut reading, files, .. } = Reading::begin(story, seed, &belongings, limits)?;
    belongings.files = files.unwrap_or_default();
    let mut other_windows = String::new();
    show(&mut terminal, &reading, &mut other_windows)?;

    // A file by that name that is no save of this story is somebody else's, and is neither read nor written over.
    let mut may_overwrite = true;
    if let Ok(file) = read_file(save_path, MAX_SAVE_BYTES) {
        match SavedGame::of_file(story, &file) {
            Ok(game) => belongings.save = Some(Save { game, playthrough: None }),
            Err(refusal) => {
                may_overwrite = false;
                terminal.say(&format!("[{} is left alone. {refusal}]\n", save_path.display()))?;
            }
        }
    }

    while !reading.has_ended() {
        let Some(typed) = terminal.ask(prompt(&reading))? else { break };
        belongings.now = clock.now();
        let turn = match reading.after(story, input(&reading, &typed), &belongings, limits) {
            Ok(turn) => turn,
            Err(refusal) => {
                terminal.say(&refusal.to_string())?;
                continue;
            }
        };
        reading = turn.reading;
        show(&mut terminal, &reading, &mut other_windows)?;
        if let Some(files) = turn.files {
            belongings.files = files;
        }
        if let Some(game) = turn.saved {
            let news = game.file().map_or(NO_FILE.into(), |file| write_save(save_path, file, may_overwrite));
            terminal.say(&news)?;
            belongings.save = Some(Save { game, playthrough: None });
        }
    }
    Ok(())
}

fn prompt<E: Engine>(reading: &Reading<E>) -> &'static str {
    match (reading.awaits(), reading.timer_millis()) {
        (Awaits::Key, None) => "[key] ",
        (Awaits::Key, Some(_)) => "[key, or /wait] ",
        (Awaits::Line, None) => "> ",
        (Awaits::Line, Some(_)) => "[or /wait] > ",
    }
}

fn input<'a, E: Engine>(reading: &Reading<E>, typed: &'a str) -> Input<'a> {
    match typed.trim().strip_prefix(LINK).and_then(|value| value.parse().ok()) {
        Some(value) => Input::Link(value),
        None if reading.timer_millis().is_some() && typed.trim() == WAIT => Input::Timer,
        None => Input::Typed(typed),
    }
}

fn save_path(story: &Path, extension: &str) -> PathBuf {
    Path::new(story.file_name().unwrap_or_default()).with_extension(extension)
}

/// Writes a save, and says how that went. After a failure the game still has the save in memory.
fn write_save(path: &Path, file: &[u8], may_overwrite: bool) -> String {
    let written =
        if may_overwrite { std::fs::write(path, file) } else { Err(std::io::Error::other("it holds something else")) };
    match written {
        Ok(()) => format!("[The save is in {}.]\n", path.display()),
        Err(error) => format!("[The save will last only until you leave. Cannot write {}: {error}.]\n", path.display()),
    }
}

/// Prints the reply, after the status line and the other windows if those have changed.
fn show<E: Engine>(terminal: &mut Terminal, reading: &Reading<E>, last_windows: &mut String) -> Result {
    let screen = reading.screen();
    let mut lines: Vec<String> = reading.status().line.iter().cloned().chain(screen.upper_lines()).collect();
    lines.extend(screen.texts().map(|text| format!("{}\n---", plain_text(text))));
    let windows = lines.join("\n");
    if windows != *last_windows && !windows.is_empty() {
        terminal.show_as_is(&windows)?;
    }
    *last_windows = windows;
    terminal.say(&format!("\n{}\n", plain_text(reading.reply())))?;
    for (value, text) in screen.links(reading.reply()) {
        terminal.say(&format!("[{LINK}{value}: {text}]"))?;
    }
    Ok(())
}
