//! The screen: an upper window, which is a grid that stays, and a lower one, whose text becomes the turn's reply.

use parlour_reading::runs::paragraphs;
use parlour_reading::{COLUMNS, Fault, Paragraph, ParagraphKind, Style};

use crate::cells::{self, Cell};

/// The most rows that the upper window can have. The lower one never fills.
pub const ROWS: usize = 40;
/// How many rows at the top of the upper window are read as the status line.
const STATUS_ROWS: usize = 3;
/// A new line or a change of style counts as this many characters, since it takes more to store.
const STYLE_CHANGE_COST: usize = 30;
const BLANK: Cell = Cell { character: ' ', style: Style::ROMAN };

#[derive(Clone, Copy, PartialEq)]
pub enum Window {
    Lower,
    Upper,
}

/// A position in the upper window, counted from 0. The default is the top left corner.
#[derive(Clone, Copy, Debug, Default)]
pub struct Cursor {
    pub row: usize,
    pub column: usize,
}

/// What stays of the screen from one turn to the next.
#[derive(Clone, Debug, Default)]
pub struct Windows {
    /// The upper window's rows, each only as long as has been written.
    pub upper: Vec<Vec<Cell>>,
    pub cursor: Cursor,
    pub is_upper_selected: bool,
    pub style: Style,
    /// Whether the story has chosen the fixed-pitch font, which is separate from the style of that name.
    pub has_fixed_font: bool,
}

impl Windows {
    pub fn upper_cell_count(&self) -> usize {
        self.upper.iter().map(Vec::len).sum()
    }

    /// The text of the rows that may hold a status line.
    pub fn top_rows(&self) -> Vec<String> {
        self.upper.iter().take(STATUS_ROWS).map(|row| cells::text_of(cells::trim_end(row))).collect()
    }

    fn upper_text(&self) -> String {
        self.upper.iter().map(|row| cells::text_of(row)).collect()
    }

    fn grow_to_cursor(&mut self) {
        if self.upper.len() <= self.cursor.row {
            self.upper.resize(self.cursor.row + 1, Vec::new());
        }
    }
}

/// The screen during a turn.
pub struct Screen {
    pub windows: Windows,
    /// How many characters the turn may print.
    pub max_printed: usize,
    printed: usize,
    reply: Vec<Paragraph>,
    /// The lower window's text that is not yet in `reply`.
    pending: Vec<Cell>,
    /// A bit for each row of the upper window that this turn has written to, and that the reader has yet to see.
    unseen_rows: u64,
    /// The upper window's height before it was last made taller.
    rows_before_growing: usize,
    /// Whether this turn has cleared the lower window.
    pub has_cleared: bool,
    /// How many paragraphs of the reply came before the lower window was last cleared.
    cleared_paragraphs: usize,
    /// A stroke is what is printed between two moves of the cursor. They are counted from 1 in each turn.
    stroke: u32,
    /// The stroke that wrote each cell of the top rows, or 0 if an earlier turn did.
    strokes: [[u32; COLUMNS]; STATUS_ROWS],
}

impl Screen {
    pub fn new(windows: Windows) -> Self {
        Self {
            rows_before_growing: windows.upper.len(),
            windows,
            max_printed: usize::MAX,
            printed: 0,
            reply: Vec::new(),
            pending: Vec::new(),
            unseen_rows: 0,
            has_cleared: false,
            cleared_paragraphs: 0,
            stroke: 1,
            strokes: [[0; COLUMNS]; STATUS_ROWS],
        }
    }

    /// The top rows, with a gap wherever one text has been written over another. `None` if this turn left them alone.
    pub fn redrawn_top_rows(&self) -> Option<Vec<String>> {
        self.strokes.as_flattened().iter().find(|&&stroke| stroke != 0)?;
        let mut rows = Vec::new();
        for (cells, strokes) in self.windows.upper.iter().zip(&self.strokes) {
            let mut row = String::new();
            for (column, (cell, stroke)) in cells.iter().zip(strokes).enumerate() {
                let begins_stroke = column > 0 && strokes[column - 1] != *stroke;
                if begins_stroke {
                    row += "  ";
                }
                row.push(cell.character);
            }
            rows.push(row);
        }
        Some(rows)
    }

    /// Prints a character in the selected window.
    pub fn print(&mut self, character: char, is_fixed_pitch_forced: bool) -> Result<(), Fault> {
        let mut style = self.windows.style;
        if self.windows.is_upper_selected {
            // The whole upper window has a fixed pitch, so its cells need not say so.
            self.print_in_upper(Cell { character, style: style.without(Style::FIXED) });
            return Ok(());
        }
        if self.windows.has_fixed_font || is_fixed_pitch_forced {
            style = style.with(Style::FIXED);
        }
        let is_new_style = self.pending.last().is_some_and(|last| last.style != style);
        self.pending.push(Cell { character, style });
        let cost = if is_new_style || character == '\n' { STYLE_CHANGE_COST } else { 1 };
        self.count_printed(cost)
    }

    /// Gives the upper window this many rows. What a story draws and then cuts off unseen is a quotation box.
    pub fn split(&mut self, rows: usize) -> Result<(), Fault> {
        let rows = rows.min(ROWS);
        if rows > self.windows.upper.len() {
            self.rows_before_growing = self.windows.upper.len();
        }
        // Inform cuts the window down to one row after a box, even if the status line has two.
        let earlier_rows = self.windows.upper.iter().take(self.rows_before_growing);
        let status_rows = earlier_rows.take_while(|cells| !cells::trim_end(cells).is_empty()).count();
        let mut unseen_lines = Vec::new();
        for (row, cells) in self.windows.upper.iter().enumerate().skip(rows.max(status_rows)) {
            if self.unseen_rows & (1 << row) != 0 {
                unseen_lines.push(cells::text_of(cells::trim_end(cells)));
            }
        }
        self.windows.upper.resize(rows, Vec::new());
        self.unseen_rows &= (1 << rows) - 1;
        if self.windows.cursor.row >= rows {
            self.windows.cursor = Cursor::default();
        }

        let Some(text) = quotation(&unseen_lines) else { return Ok(()) };
        let cost = text.len() + STYLE_CHANGE_COST;
        self.add_paragraph(Paragraph::plain(ParagraphKind::Quotation, text));
        self.count_printed(cost)
    }

    pub fn select(&mut self, window: Window) {
        self.windows.is_upper_selected = window == Window::Upper;
        if window == Window::Upper {
            self.windows.cursor = Cursor::default();
            self.stroke = self.stroke.saturating_add(1);
        }
    }

    /// Moves the upper window's cursor. Some stories go below the window, and mean it to grow.
    pub fn move_cursor(&mut self, row: usize, column: usize) {
        if !self.windows.is_upper_selected {
            return;
        }
        let row = row.min(ROWS - 1);
        let column = if column < COLUMNS { column } else { 0 };
        self.windows.cursor = Cursor { row, column };
        self.stroke = self.stroke.saturating_add(1);
        self.windows.grow_to_cursor();
    }

    pub fn clear_upper(&mut self) {
        for row in &mut self.windows.upper {
            row.clear();
        }
        self.windows.cursor = Cursor::default();
    }

    /// What the lower window has had this turn stays in the reply, as it has not been read yet.
    pub fn clear_lower(&mut self) {
        self.move_to_reply(self.pending.len());
        self.has_cleared = true;
        self.cleared_paragraphs = self.reply.len();
    }

    /// Blanks the rest of the cursor's row.
    pub fn clear_line(&mut self) {
        let cursor = self.windows.cursor;
        if self.windows.is_upper_selected
            && let Some(cells) = self.windows.upper.get_mut(cursor.row)
        {
            cells.truncate(cursor.column);
        }
    }

    /// Adds a paragraph to the reply, ahead of any unfinished line. A box is often cut off only once the prompt has
    /// been printed, and belongs before that.
    pub fn add_paragraph(&mut self, paragraph: Paragraph) {
        if let Some(last_break) = self.pending.iter().rposition(|cell| cell.character == '\n') {
            self.move_to_reply(last_break + 1);
        }
        self.reply.push(paragraph);
    }

    /// Takes the reply so far. The usual prompt is left out of it, since whoever shows it has one of their own.
    pub fn take_reply(&mut self, is_at_prompt: bool) -> Vec<Paragraph> {
        let cells = cells::trim_end(&self.pending);
        let has_prompt = is_at_prompt && cells.last().is_some_and(|last| last.character == '>');
        let length = if has_prompt { cells.len() - 1 } else { cells.len() };
        self.move_to_reply(length);
        self.pending.clear();
        self.printed = 0;

        // A menu may be drawn, wiped and drawn again for one key. It is read once.
        let mut reply = std::mem::take(&mut self.reply);
        let on_screen = reply.split_off(std::mem::take(&mut self.cleared_paragraphs));
        let upper_text = self.windows.upper_text();
        reply.retain(|wiped| !on_screen.contains(wiped) && !is_drawn_again(wiped, &upper_text));
        reply.extend(on_screen);
        reply
    }

    /// Turns this many of the pending cells into paragraphs.
    fn move_to_reply(&mut self, cell_count: usize) {
        let runs = cells::runs(&self.pending[..cell_count]);
        self.reply.extend(paragraphs(&runs));
        self.pending.drain(..cell_count);
    }

    fn count_printed(&mut self, characters: usize) -> Result<(), Fault> {
        self.printed += characters;
        if self.printed > self.max_printed { Err(Fault::TooMuchText) } else { Ok(()) }
    }

    fn print_in_upper(&mut self, cell: Cell) {
        let Cursor { row, column } = self.windows.cursor;
        if cell.character == '\n' {
            self.windows.cursor = Cursor { row: (row + 1).min(ROWS), column: 0 };
            return;
        }
        if row >= ROWS || column >= COLUMNS {
            return;
        }
        self.windows.grow_to_cursor();
        let cells = &mut self.windows.upper[row];
        if cells.len() <= column {
            cells.resize(column + 1, BLANK);
        }
        cells[column] = cell;
        if let Some(strokes) = self.strokes.get_mut(row) {
            strokes[column] = self.stroke;
        }
        self.windows.cursor.column += 1;
        self.unseen_rows |= 1 << row;
    }
}

/// Whether rows that were cut off the upper window are back in it.
fn is_drawn_again(paragraph: &Paragraph, upper_text: &str) -> bool {
    let text = paragraph.to_plain_text();
    paragraph.kind == ParagraphKind::Quotation && text.lines().all(|line| upper_text.contains(line.trim()))
}

/// Joins some lines without the margin that centred them, unless they are all blank.
fn quotation(lines: &[String]) -> Option<String> {
    let margin = lines.iter().filter_map(|line| line.find(|character| character != ' ')).min()?;
    let lines: Vec<&str> = lines.iter().map(|line| line.get(margin..).unwrap_or_default()).collect();
    Some(lines.join("\n").trim_matches('\n').to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn print(screen: &mut Screen, text: &str) {
        for character in text.chars() {
            screen.print(character, false).unwrap();
        }
    }

    fn draw_menu(screen: &mut Screen) {
        screen.split(0).unwrap();
        screen.clear_lower();
        screen.split(2).unwrap();
        screen.select(Window::Upper);
        print(screen, "Help\n N = Next");
        screen.select(Window::Lower);
        print(screen, "> Credits\n");
    }

    #[test]
    fn a_menu_that_is_drawn_twice_is_read_once_after_whatever_else_was_wiped() {
        let mut screen = Screen::new(Windows::default());
        print(&mut screen, "You open the book.\n");
        draw_menu(&mut screen);
        draw_menu(&mut screen);

        let reply = screen.take_reply(false);
        assert_eq!(parlour_reading::plain_text(&reply), "You open the book.\n\n> Credits");
    }
}
