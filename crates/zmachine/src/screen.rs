//! The screen: an upper window, which is a grid that stays, and a lower one, whose text becomes the turn's reply.

use crate::fault::Fault;
use crate::prose::{self, Cell, Paragraph, ParagraphKind, Style};

/// Some stories refuse to run on a narrower screen.
pub const COLUMNS: usize = 80;
/// The most that the upper window can have. The lower one never fills.
pub const ROWS: usize = 40;
/// A new line or a change of style counts as this many characters, since it takes more to store.
const STYLE_CHANGE_COST: usize = 30;
const BLANK: Cell = (' ', Style(0));

/// What stays of the screen from one turn to the next.
#[derive(Clone, Debug, Default)]
pub struct Windows {
    /// The upper window's rows, each only as long as has been written.
    pub upper: Vec<Vec<Cell>>,
    /// Its cursor: the row and the column, from 0.
    pub cursor: (usize, usize),
    pub is_upper_selected: bool,
    pub style: Style,
    /// Whether the story has chosen the fixed-pitch font, which is apart from the style of that name.
    pub has_fixed_font: bool,
    /// Whether the lower window has been cleared, and has had nothing since.
    pub is_lower_blank: bool,
}

/// The screen during a turn.
pub struct Screen {
    pub windows: Windows,
    /// How many characters the turn may print.
    pub most_printed: usize,
    said: Vec<Paragraph>,
    /// What the lower window has had since the last of those.
    pending: Vec<Cell>,
    printed: usize,
    /// A bit for each row of the upper window that has been written to, and so has yet to be seen.
    unseen_rows: u64,
}

impl Screen {
    /// The screen as the last turn left it.
    pub fn new(windows: Windows) -> Self {
        Self { windows, most_printed: usize::MAX, said: Vec::new(), pending: Vec::new(), printed: 0, unseen_rows: 0 }
    }

    /// Prints a character in the selected window.
    pub fn print(&mut self, character: char, is_fixed_forced: bool) -> Result<(), Fault> {
        let Windows { style, has_fixed_font, is_upper_selected, .. } = self.windows;
        if is_upper_selected {
            self.print_above((character, Style(style.0 & !Style::FIXED.0)));
            return Ok(());
        }
        let style = Style(style.0 | if has_fixed_font || is_fixed_forced { Style::FIXED.0 } else { 0 });
        let is_new_style = self.pending.last().is_some_and(|last| last.1 != style);
        self.pending.push((character, style));
        self.windows.is_lower_blank &= character.is_whitespace();
        self.count(if is_new_style || character == '\n' { STYLE_CHANGE_COST } else { 1 })
    }

    /// Gives the upper window so many rows. What a story draws and then cuts off unseen is a quotation box.
    pub fn split(&mut self, rows: usize) -> Result<(), Fault> {
        let (rows, upper) = (rows.min(ROWS), &mut self.windows.upper);
        let cut_off = upper.split_off(rows.min(upper.len()));
        upper.resize(rows, Vec::new());
        if self.windows.cursor.0 >= rows {
            self.windows.cursor = (0, 0);
        }
        let is_unseen = |&(row, _): &(usize, &Vec<Cell>)| self.unseen_rows >> row & 1 == 1;
        let unseen: Vec<&[Cell]> = (rows..).zip(&cut_off).filter(is_unseen).map(|(_, cells)| &cells[..]).collect();
        self.unseen_rows &= (1 << rows) - 1;
        let Some(text) = quotation(&unseen) else { return Ok(()) };
        let cost = text.len() + STYLE_CHANGE_COST;
        self.add(Paragraph::plain(ParagraphKind::Quotation, text));
        self.count(cost)
    }

    /// Sends text to the upper window, from its top, or to the lower.
    pub fn select(&mut self, is_upper: bool) {
        self.windows.is_upper_selected = is_upper;
        if is_upper {
            self.windows.cursor = (0, 0);
        }
    }

    /// Moves the upper window's cursor. Some stories go below the window, and mean it to grow.
    pub fn move_cursor(&mut self, row: usize, column: usize) {
        let windows = &mut self.windows;
        if windows.is_upper_selected {
            windows.cursor = (row.min(ROWS - 1), if column < COLUMNS { column } else { 0 });
            windows.upper.resize(windows.upper.len().max(windows.cursor.0 + 1), Vec::new());
        }
    }

    /// Blanks the upper window.
    pub fn clear_upper(&mut self) {
        self.windows.upper.iter_mut().for_each(Vec::clear);
        self.windows.cursor = (0, 0);
    }

    /// Blanks the lower window. What it has had this turn stays in the reply, as it has not been read yet.
    pub fn clear_lower(&mut self) {
        self.said.extend(prose::paragraphs(&std::mem::take(&mut self.pending)));
        self.windows.is_lower_blank = self.said.is_empty();
    }

    /// Blanks the rest of the cursor's row.
    pub fn clear_line(&mut self) {
        let (row, column) = self.windows.cursor;
        if let Some(cells) = self.windows.upper.get_mut(row).filter(|_| self.windows.is_upper_selected) {
            cells.truncate(column);
        }
    }

    /// Adds a whole paragraph to the reply.
    pub fn add(&mut self, paragraph: Paragraph) {
        // A box is often cut off only once the prompt has been printed, and belongs before that.
        let last_line = self.pending.iter().rposition(|cell| cell.0 == '\n').map_or(0, |place| place + 1);
        let unfinished = self.pending.split_off(last_line);
        self.said.extend(prose::paragraphs(&std::mem::replace(&mut self.pending, unfinished)));
        self.said.push(paragraph);
        self.windows.is_lower_blank = false;
    }

    /// Takes the reply so far. The usual prompt is left out of it, since whoever shows it has one of their own.
    pub fn take_reply(&mut self, is_at_prompt: bool) -> Vec<Paragraph> {
        let cells = prose::without_trailing_spaces(&self.pending);
        let has_prompt = is_at_prompt && cells.last().is_some_and(|last| last.0 == '>');
        self.said.extend(prose::paragraphs(&cells[..cells.len() - usize::from(has_prompt)]));
        (self.pending, self.printed) = (Vec::new(), 0);
        std::mem::take(&mut self.said)
    }

    fn count(&mut self, cost: usize) -> Result<(), Fault> {
        self.printed += cost;
        if self.printed > self.most_printed { Err(Fault::Flood) } else { Ok(()) }
    }

    fn print_above(&mut self, cell: Cell) {
        let Windows { upper, cursor: (row, column), .. } = &mut self.windows;
        if cell.0 == '\n' {
            (*row, *column) = ((*row + 1).min(ROWS), 0);
        } else if *row < ROWS && *column < COLUMNS {
            upper.resize(upper.len().max(*row + 1), Vec::new());
            let cells = &mut upper[*row];
            cells.resize(cells.len().max(*column + 1), BLANK);
            cells[*column] = cell;
            *column += 1;
            self.unseen_rows |= 1 << *row;
        }
    }
}

/// The text of some rows, without the margin that centred it.
fn quotation(rows: &[&[Cell]]) -> Option<String> {
    let text = |row: &&[Cell]| prose::without_trailing_spaces(row).iter().map(|cell| cell.0).collect();
    let lines: Vec<String> = rows.iter().map(text).collect();
    let margin = lines.iter().filter_map(|line| line.find(|character| character != ' ')).min()?;
    let lines: Vec<&str> = lines.iter().map(|line| line.get(margin..).unwrap_or_default()).collect();
    Some(lines.join("\n").trim_matches('\n').to_owned())
}
