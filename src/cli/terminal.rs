//! Lines in and text out: with editing, history and wrapping at a terminal, and plainly through a pipe.

use std::io::{BufRead, IsTerminal, Write, stdin, stdout};

use rustyline::DefaultEditor;
use rustyline::error::ReadlineError;

use super::Result;

/// The widest that a line of prose is allowed to be.
const MAX_WIDTH: usize = 80;
const MIN_WIDTH: usize = 20;

pub struct Terminal {
    editor: Option<DefaultEditor>,
    echo: bool,
}

impl Terminal {
    /// With `echo`, each line that is read from a pipe is shown after its prompt.
    pub fn open(echo: bool) -> Result<Self> {
        let is_interactive = stdin().is_terminal() && stdout().is_terminal();
        let editor = if is_interactive { Some(DefaultEditor::new()?) } else { None };
        Ok(Self { editor, echo })
    }

    /// The next line, or nothing at the end of input.
    pub fn ask(&mut self, prompt: &str) -> Result<Option<String>> {
        let Some(editor) = &mut self.editor else { return self.read_plainly(prompt) };
        match editor.readline(prompt) {
            Ok(line) => {
                editor.add_history_entry(&line)?;
                Ok(Some(line))
            }
            Err(ReadlineError::Eof | ReadlineError::Interrupted) => Ok(None),
            Err(error) => Err(error.into()),
        }
    }

    /// Prints prose, wrapped.
    pub fn say(&mut self, text: &str) -> Result {
        let width = match self.editor.as_mut().and_then(DefaultEditor::dimensions) {
            Some((columns, _rows)) => usize::from(columns).clamp(MIN_WIDTH, MAX_WIDTH),
            None => MAX_WIDTH,
        };
        Ok(writeln!(stdout(), "{}", textwrap::fill(text, width))?)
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
        let text = String::from_utf8_lossy(&bytes);
        let line = text.trim_start_matches('\u{feff}').trim_end_matches(['\r', '\n']);
        // Nobody has pressed Enter, so the prompt's line has yet to be ended.
        if is_over || !stdin().is_terminal() {
            let shown = if self.echo { line } else { "" };
            writeln!(stdout(), "{shown}")?;
        }
        Ok(if is_over { None } else { Some(line.to_owned()) })
    }
}
