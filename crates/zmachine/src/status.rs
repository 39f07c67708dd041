//! The status line. In version 3 the interpreter draws it, and from version 4 it is read off the upper window.

use crate::screen::COLUMNS;

/// Words that label the count of turns, in the languages that stories are most often in.
const TURN_WORDS: [&str; 8] = ["move", "turn", "tour", "coup", "züge", "zuege", "mosse", "movim"];

/// What a status line says.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Status {
    /// Where the player is.
    pub place: String,
    /// Zero if it shows none, as are the turns.
    pub score: i64,
    /// How many turns have been taken.
    pub turns: u32,
    /// The whole line, where the story does not draw its own.
    pub line: Option<String>,
}

impl Status {
    /// The line of version 3, whose two numbers are the score and the turns, or else the hour and the minute.
    pub fn drawn(place: String, (first, second): (i16, u16), shows_time: bool) -> Self {
        let (score, turns, figures) = if shows_time {
            (0, 0, format!("Time: {first}:{second:02}"))
        } else {
            (first.into(), second.into(), format!("Score: {first}    Moves: {second}"))
        };
        let room = COLUMNS - 3 - figures.len();
        let place: String = place.replace('\n', " ").chars().take(room).collect();
        Self { line: Some(format!(" {place:room$} {figures} ")), place, score, turns }
    }

    /// Reads the top rows of an upper window, in which wide gaps divide the place from the figures.
    pub fn read(rows: &[String]) -> Self {
        let fields = |row: &String| -> Vec<String> {
            row.split("  ").map(str::trim).filter(|field| !field.is_empty()).map(str::to_owned).collect()
        };
        let mut fields: Vec<String> = rows.iter().take(3).flat_map(fields).collect();
        let has_place = fields.first().is_some_and(|first| labelled_numbers(first).is_empty());
        let place = if has_place { fields.remove(0) } else { String::new() };
        let numbers = labelled_numbers(&fields.join(" "));
        let counts_turns = |label: &str| TURN_WORDS.iter().any(|word| label.starts_with(word));
        let turns = numbers.iter().position(|(label, _)| counts_turns(label));
        // In another language, the score is the number that comes just before the turns.
        let score = numbers.iter().position(|(label, _)| ["score", "points"].contains(&label.as_str()));
        let score = score.or_else(|| turns?.checked_sub(1));
        let (score, turns) = match (score, turns) {
            (None, None) => fields.iter().find_map(|field| score_over_turns(field)).unwrap_or_default(),
            _ => [score, turns].map(|place| place.map_or(0, |place| numbers[place].1)).into(),
        };
        Self { place, score, turns: turns.try_into().unwrap_or(0), line: None }
    }
}

/// Each `Label: 12`, with the label in lower case. In `Score: 3/70` and `Score: 3 of 70`, the number is the first.
fn labelled_numbers(text: &str) -> Vec<(String, i64)> {
    let parts: Vec<&str> = text.split(':').collect();
    let pair = |sides: &[&str]| {
        let label = sides[0].split_whitespace().next_back().filter(|label| label.starts_with(char::is_alphabetic))?;
        let number = sides[1].split_whitespace().next()?.split('/').next()?.replace(',', "");
        Some((label.to_lowercase(), number.parse::<i32>().ok()?.into()))
    };
    parts.windows(2).filter_map(pair).collect()
}

/// The short form that Inform writes, such as `10/42`.
fn score_over_turns(field: &str) -> Option<(i64, i64)> {
    let (score, turns) = field.split_once('/')?;
    Some((score.parse::<i16>().ok()?.into(), turns.parse::<u16>().ok()?.into()))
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
            let status = Status::read(&rows.lines().map(String::from).collect::<Vec<_>>());
            assert_eq!((status.place.as_str(), status.score, status.turns), (place, score, turns), "{rows}");
        }
    }
}
