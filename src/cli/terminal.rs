//! Lines in and text out: with editing, history and wrapping at a terminal, and plainly through a pipe.

use std::io::{BufRead, IsTerminal, Write, stdin, stdout};

use rustyline::DefaultEditor;
use rustyline::error::ReadlineError;

use super::Result;

/// The widest that a line of prose is allowed to be.
const MAX_WIDTH: usize = 80;

pub struct Terminal {
    editor: Option<DefaultEditor>,
    echo: bool,
}

impl Terminal {
    /// With `echo`, each line that is read from a pipe is shown after its prompt.
    pub fn open(echo: bool) -> Result<Self> {
        let is_interactive = stdin().is_terminal() && stdout().is_terminal();
        Ok(Self { editor: is_interactive.then(DefaultEditor::new).transpose()?, echo })
    }

    /// The next line, or nothing at the end of input.
    pub fn ask(&mut self, prompt: &str) -> Result<Option<String>> {
        let Some(editor) = &mut self.editor else { return self.read_plainly(prompt) };
        match editor.readline(prompt) {
            Ok(line) => Ok(editor.add_history_entry(&line).map(|_| Some(line))?),
            Err(ReadlineError::Eof | ReadlineError::Interrupted) => Ok(None),
            Err(error) => Err(error.into()),
        }
    }

    /// Prints prose, wrapped.
    pub fn say(&mut self, text: &str) -> Result {
        let columns = self.editor.as_mut().and_then(DefaultEditor::dimensions).map(|(columns, _)| usize::from(columns));
        Ok(writeln!(stdout(), "{}", textwrap::fill(text, columns.unwrap_or(MAX_WIDTH).clamp(20, MAX_WIDTH)))?)
    }

    /// Prints lines whose spacing matters.
    pub fn show_as_is(&self, lines: &str) -> Result {
        Ok(writeln!(stdout(), "{lines}")?)
    }

    fn read_plainly(&self, prompt: &str) -> Result<Option<String>> {
        write!(stdout(), "{prompt}")?;
        stdout().flush()?;
        let mut bytes = Vec::new();
        let is_over = stdin().lock().read_until(b'\n', &mut bytes)? == 0;
        let line =
            String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').trim_end_matches(['\r', '\n']).to_owned();
        if is_over || !stdin().is_terminal() {
            writeln!(stdout(), "{}", if self.echo { &line } else { "" })?;
        }
        Ok(Some(line).filter(|_| !is_over))
    }
}
