//! The status line. In version 3 the interpreter draws it, and from version 4 it is read off the upper window.

use crate::screen::COLUMNS;

/// How many rows at the top of the upper window are read as the status line.
const STATUS_ROWS: usize = 3;
const SCORE_LABELS: [&str; 2] = ["score", "points"];
/// How the label of the count of turns begins, in the languages that stories are most often in.
const TURN_LABELS: [&str; 8] = ["move", "turn", "tour", "coup", "züge", "zuege", "mosse", "movim"];

/// What a status line says.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Status {
    /// Where the player is.
    pub place: String,
    /// Zero if the line shows no score.
    pub score: i64,
    /// Zero if the line shows no count of turns.
    pub turns: u32,
    /// The whole line, where the story does not draw its own.
    pub line: Option<String>,
}

/// Something like `Score: 12`, with the label in lower case.
struct LabelledNumber {
    label: String,
    number: i64,
}

impl Status {
    /// The status line of a "score game" in version 3.
    pub(crate) fn of_score_game(place: &str, score: i16, turns: u16) -> Self {
        let drawn = Self::draw(place, &format!("Score: {score}    Moves: {turns}"));
        Self { score: score.into(), turns: turns.into(), ..drawn }
    }

    /// The status line of a "time game" in version 3.
    pub(crate) fn of_time_game(place: &str, hours: i16, minutes: u16) -> Self {
        Self::draw(place, &format!("Time: {hours}:{minutes:02}"))
    }

    fn draw(place: &str, figures: &str) -> Self {
        // There is a space at each end of the line, and one before the figures.
        let width = COLUMNS - 3 - figures.len();
        let place: String = place.replace('\n', " ").chars().take(width).collect();
        let line = format!(" {place:width$} {figures} ");
        Self { place, score: 0, turns: 0, line: Some(line) }
    }

    /// Reads the top rows of an upper window, in which wide gaps divide the place from the figures.
    pub(crate) fn from_upper_window(rows: &[String]) -> Self {
        let pieces = rows.iter().take(STATUS_ROWS).flat_map(|row| row.split("  "));
        let mut fields: Vec<&str> = pieces.map(str::trim).filter(|field| !field.is_empty()).collect();
        let has_place = fields.first().is_some_and(|first| labelled_numbers(first).is_empty());
        let place = if has_place { fields.remove(0) } else { "" };
        let (score, turns) = score_and_turns(&fields);
        Self { place: place.to_owned(), score, turns: turns.try_into().unwrap_or(0), line: None }
    }
}

fn score_and_turns(fields: &[&str]) -> (i64, i64) {
    let numbers = labelled_numbers(&fields.join(" "));
    let turns_index = numbers.iter().position(|found| TURN_LABELS.iter().any(|start| found.label.starts_with(start)));
    let score_index = numbers.iter().position(|found| SCORE_LABELS.contains(&found.label.as_str()));
    if score_index.is_none() && turns_index.is_none() {
        return fields.iter().find_map(|field| score_over_turns(field)).unwrap_or_default();
    }
    // In another language, the score is the number that comes just before the turns.
    let score_index = score_index.or_else(|| turns_index?.checked_sub(1));
    let score = score_index.map_or(0, |index| numbers[index].number);
    let turns = turns_index.map_or(0, |index| numbers[index].number);
    (score, turns)
}

fn labelled_numbers(text: &str) -> Vec<LabelledNumber> {
    let parts: Vec<&str> = text.split(':').collect();
    parts.windows(2).filter_map(|sides| labelled_number(sides[0], sides[1])).collect()
}

/// Reads the words on either side of a colon. In `Score: 3/70` and `Score: 3 of 70`, the number is the first.
fn labelled_number(before: &str, after: &str) -> Option<LabelledNumber> {
    let label = before.split_whitespace().next_back()?;
    if !label.starts_with(char::is_alphabetic) {
        return None;
    }
    let word = after.split_whitespace().next()?;
    let digits = word.split('/').next()?.replace(',', "");
    let number: i32 = digits.parse().ok()?;
    Some(LabelledNumber { label: label.to_lowercase(), number: number.into() })
}

/// The short form that Inform writes, such as `10/42`.
fn score_over_turns(field: &str) -> Option<(i64, i64)> {
    let (score, turns) = field.split_once('/')?;
    let score: i16 = score.parse().ok()?;
    let turns: u16 = turns.parse().ok()?;
    Some((score.into(), turns.into()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_place_the_score_and_the_turns_are_read_from_the_usual_lines() {
        for (rows, place, score, turns) in [
            (" Hall          Score: -5    Moves: 12", "Hall", -5, 12),
            (" Room 101           10/42", "Room 101", 10, 42),
            (" Küche     Punkte: 3  Züge: 7", "Küche", 3, 7),
            (" Deck\n Score: 3 of 70     Exits: N S", "Deck", 3, 0),
            (" Salon      Time: 9:05 am", "Salon", 0, 0),
            (" Study      Turns: 4", "Study", 0, 4),
            (" Diary      3/4/1912", "Diary", 0, 0),
            (" Score: 8", "", 8, 0),
            (" Vault      Score: 1,200, Moves: 9", "Vault", 1200, 9),
            ("", "", 0, 0),
        ] {
            let window: Vec<String> = rows.lines().map(String::from).collect();
            let status = Status::from_upper_window(&window);
            assert_eq!((status.place.as_str(), status.score, status.turns), (place, score, turns), "{rows}");
        }
    }
}
