//! `parlour fiction`, for a story in Z-code. Its saved game is a Quetzal file in the working folder.

use std::path::{Path, PathBuf};

use parlour_core::budget::{Allowance, Budget};
use parlour_core::dice::Seed;
use parlour_zmachine::{Awaits, Contents, Input, MAX_SAVE_BYTES, Reading, Save, SavedGame, TurnLimits, plain_text};

use super::terminal::Terminal;
use super::{Result, read_file};

/// A turn's text is shown when it ends, so one that only ever prints has to be stopped somewhere.
const MOST_PRINTED: usize = 50_000_000;

/// A terminal waits for a whole line, so the reader types this to fire a story's timer.
const WAIT: &str = "/wait";

const NO_FILE: &str = "[The story itself does not save here, so there is no file. This lasts only until you leave.]\n";

/// Plays a story until it quits, or the input ends.
pub fn play(mut terminal: Terminal, path: &Path, file: &[u8], seed: Seed) -> Result {
    let (_, story) = Contents::of(file).map_err(|reason| format!("{}: {reason}", path.display()))?;
    let bounds = TurnLimits { budget: &Budget::new(Allowance::UNLIMITED), max_printed_chars: MOST_PRINTED };
    let mut reading = Reading::begin(&story, seed, bounds)?;
    let mut upper_window = Vec::new();
    show(&mut terminal, &reading, &mut upper_window)?;

    let save_path = save_path(path);
    // A file by that name that is no save of this story is somebody else's, and is neither read nor written over.
    let mut may_overwrite = true;
    let mut latest_save = None;
    if let Ok(file) = read_file(&save_path, MAX_SAVE_BYTES) {
        match SavedGame::of_file(&story, &file) {
            Ok(game) => latest_save = Some(Save { game, playthrough: None }),
            Err(refusal) => {
                may_overwrite = false;
                terminal.say(&format!("[{} is left alone. {refusal}]\n", save_path.display()))?;
            }
        }
    }

    while !reading.has_ended() {
        let prompt = match (reading.awaits(), reading.timer_millis()) {
            (Awaits::Key, None) => "[key] ",
            (Awaits::Key, Some(_)) => "[key, or /wait] ",
            (Awaits::Line, None) => "> ",
            (Awaits::Line, Some(_)) => "[or /wait] > ",
        };
        let Some(typed) = terminal.ask(prompt)? else { break };
        let is_waiting = reading.timer_millis().is_some() && typed.trim() == WAIT;
        let input = if is_waiting { Input::Timer } else { Input::Typed(&typed) };
        let turn = match reading.after(&story, input, latest_save.as_ref(), bounds) {
            Ok(turn) => turn,
            Err(refusal) => {
                terminal.say(&refusal.to_string())?;
                continue;
            }
        };
        reading = turn.reading;
        show(&mut terminal, &reading, &mut upper_window)?;
        if let Some(game) = turn.saved {
            let news = game.file().map_or(NO_FILE.into(), |file| write_save(&save_path, file, may_overwrite));
            terminal.say(&news)?;
            latest_save = Some(Save { game, playthrough: None });
        }
    }
    Ok(())
}

fn save_path(story: &Path) -> PathBuf {
    Path::new(story.file_name().unwrap_or_default()).with_extension("qzl")
}

/// Writes a save, and says how that went.  After a failure the game still has the save in memory.
fn write_save(path: &Path, file: &[u8], may_overwrite: bool) -> String {
    let written =
        if may_overwrite { std::fs::write(path, file) } else { Err(std::io::Error::other("it holds something else")) };
    match written {
        Ok(()) => format!("[The save is in {}.]\n", path.display()),
        Err(error) => format!("[The save will last only until you leave. Cannot write {}: {error}.]\n", path.display()),
    }
}

/// Prints the reply, after the status line and the upper window if those have changed.
fn show(terminal: &mut Terminal, reading: &Reading, last_upper: &mut Vec<String>) -> Result {
    let upper: Vec<String> = reading.status().line.iter().cloned().chain(reading.upper_lines()).collect();
    if upper != *last_upper && !upper.is_empty() {
        terminal.show_as_is(&upper.join("\n"))?;
    }
    *last_upper = upper;
    terminal.say(&format!("\n{}\n", plain_text(reading.reply())))
}
