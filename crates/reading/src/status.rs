//! The status line. In version 3 of Z-code the interpreter draws it, and otherwise it is read off the screen.
//!
//! English labels say which number is the score. In any other language, the number that goes up by one with a command
//! is the count of turns, and the score is the other number, if one of the story's own variables holds it.

use crate::screen::COLUMNS;

const SCORE_LABELS: [&str; 2] = ["score", "points"];
const TURN_LABELS: [&str; 4] = ["move", "moves", "turn", "turns"];
/// The labels that are given to the two halves of Inform's short form, such as `10/42`.
const SHORT_FORM_LABELS: [&str; 2] = ["<", ">"];

/// What a status line says.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Status {
    /// Where the player is.
    pub place: String,
    /// The object that is that place, if the story's memory shows it. It tells apart two places of one name.
    pub room: Option<u16>,
    /// Zero if the line shows no score.
    pub score: i64,
    /// Zero if the line shows no count of turns.
    pub turns: u32,
    /// The label of the number that has been seen to count the turns, if it is not an English one.
    pub turn_label: Option<String>,
    /// The whole line, where the story does not draw its own.
    pub line: Option<String>,
}

/// Something like `Score: 12`, with the label in lower case.
struct Figure {
    label: String,
    number: i64,
}

impl Status {
    /// The status line of a "score game" in version 3.
    pub fn of_score_game(place: &str, score: i16, turns: u16) -> Self {
        let drawn = Self::draw(place, &format!("Score: {score}    Moves: {turns}"));
        Self { score: score.into(), turns: turns.into(), ..drawn }
    }

    /// The status line of a "time game" in version 3.
    pub fn of_time_game(place: &str, hours: i16, minutes: u16) -> Self {
        Self::draw(place, &format!("Time: {hours}:{minutes:02}"))
    }

    fn draw(place: &str, figures: &str) -> Self {
        // There is a space at each end of the line, and one before the figures.
        let width = COLUMNS - 3 - figures.len();
        let place: String = place.replace('\n', " ").chars().take(width).collect();
        let line = format!(" {place:width$} {figures} ");
        Self { place, line: Some(line), ..Self::default() }
    }

    /// Reads the top rows of an upper window, given the story's global variables and what the last turn showed.
    pub fn read(rows: &[String], globals: &[i32], last_rows: &[String], turn_label: Option<&str>) -> Self {
        let (place, figures) = place_and_figures(rows);
        let mut status = Self { place, ..Self::default() };
        let named = |labels: &[&str]| figures.iter().find(|figure| labels.contains(&figure.label.as_str()));
        let mut score = named(&SCORE_LABELS);
        let mut turns = named(&TURN_LABELS);
        if turns.is_none() && figures.len() > 1 {
            let (_, last_figures) = place_and_figures(last_rows);
            turns = named(turn_label.as_slice()).or_else(|| risen_by_one(&figures, &last_figures, globals));
            status.turn_label = turns.map(|turns| turns.label.clone());
            score = score.or_else(|| score_beside(turns?, &figures, globals));
        }
        status.score = score.map_or(0, |score| score.number);
        status.turns = turns.and_then(|turns| turns.number.try_into().ok()).unwrap_or(0);
        status
    }
}

impl Figure {
    /// The indexes of the globals that hold its number.
    fn globals<'a>(&'a self, globals: &'a [i32]) -> impl Iterator<Item = usize> + 'a {
        (0..globals.len()).filter(|&index| i64::from(globals[index]) == self.number)
    }

    fn is_in(&self, globals: &[i32]) -> bool {
        self.globals(globals).next().is_some()
    }
}

/// If the score has risen by one too, the count of turns is the later, as it is in nearly every story.
fn risen_by_one<'a>(figures: &'a [Figure], before: &[Figure], globals: &[i32]) -> Option<&'a Figure> {
    let has_risen = |now: &Figure| before.iter().any(|last| last.label == now.label && last.number + 1 == now.number);
    figures.iter().rfind(|figure| has_risen(figure) && figure.is_in(globals))
}

/// The only other figure, or among several the one that is kept just before the turns, as the Standard has it.
fn score_beside<'a>(turns: &Figure, figures: &'a [Figure], globals: &[i32]) -> Option<&'a Figure> {
    let mut others: Vec<&Figure> = figures.iter().filter(|figure| figure.label != turns.label).collect();
    if others.len() > 1 {
        let is_before_turns = |index: usize| turns.globals(globals).any(|other| other == index + 1);
        others.retain(|figure| figure.globals(globals).any(is_before_turns));
    }
    match others[..] {
        [only] if only.is_in(globals) => Some(only),
        _ => None,
    }
}

/// Wide gaps divide the place from the figures.
fn place_and_figures(rows: &[String]) -> (String, Vec<Figure>) {
    let pieces = rows.iter().flat_map(|row| row.split("  "));
    let mut fields: Vec<&str> = pieces.map(str::trim).filter(|field| !field.is_empty()).collect();
    let is_place = |first: &&str| labelled_figures(first).is_empty() && !first.ends_with(':');
    let place = if fields.first().is_some_and(is_place) { fields.remove(0) } else { "" };
    let mut figures = labelled_figures(&fields.join(" "));
    if figures.is_empty() {
        figures.extend(fields.iter().find_map(|field| short_form(field)).into_iter().flatten());
    }
    (place.to_owned(), figures)
}

fn labelled_figures(text: &str) -> Vec<Figure> {
    text.match_indices(':').filter_map(|(colon, _)| labelled_figure(&text[..colon], &text[colon + 1..])).collect()
}

/// Reads the words on either side of a colon. In `Score: 3/70` and `Score: 3 of 70`, the number is the first.
fn labelled_figure(before: &str, after: &str) -> Option<Figure> {
    let label = before.split_whitespace().next_back()?;
    let mut words = after.split_whitespace();
    let digits = words.next()?.split('/').next()?.replace(',', "");
    // A time such as `9:05` or `9.05` does not parse.
    let number: i32 = digits.parse().ok()?;
    let is_a_time = words.next().is_some_and(|next| next.starts_with(':') || matches!(next, "am" | "pm" | "AM" | "PM"));
    let is_figure = label.starts_with(char::is_alphabetic) && !is_a_time;
    is_figure.then(|| Figure { label: label.to_lowercase(), number: number.into() })
}

fn short_form(field: &str) -> Option<[Figure; 2]> {
    let (score, turns) = field.split_once('/')?;
    let figure = |label: &str, digits: &str| {
        let number: i16 = digits.parse().ok()?;
        Some(Figure { label: label.into(), number: number.into() })
    };
    Some([figure(SHORT_FORM_LABELS[0], score)?, figure(SHORT_FORM_LABELS[1], turns)?])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_place_the_score_and_the_turns_are_read_from_a_line_and_the_one_before_it() {
        // `#` stands for the count of turns, which was 6 and is now 7.
        let globals = [0, 36, 7, 100];
        for (rows, place, score, turns) in [
            (" Hall          Score: -5    Moves: #", "Hall", -5, 7),
            (" Room 101           36/#", "Room 101", 36, 7),
            (" Ladan     Poäng: 36  Drag: #", "Ladan", 36, 7),
            (" Изба      Ходов: #   Счёт: 36", "Изба", 36, 7),
            (" Cave   Vie: 100   Points gagnés: 36   Tours: #", "Cave", 36, 7),
            (" Ladan     Rum: 12  Drag: #", "Ladan", 0, 7),
            (" Deck\n Score: 3 of 70     Exits: N S", "Deck", 3, 0),
            (" Platform   Time: 9:05   Moves: #", "Platform", 0, 7),
            (" Perron    Tid: 36.05   Drag: #", "Perron", 0, 0),
            (" Arena      Health: 100   Moves: #", "Arena", 0, 7),
            (" Diary      3/4/1912", "Diary", 0, 0),
            (" Diary      36/100", "Diary", 0, 0),
            (" Score: 8", "", 8, 0),
            (" Vault      Score: 1,200, Moves: #", "Vault", 1200, 7),
            ("", "", 0, 0),
        ] {
            let window = |turn: &str| Vec::from_iter(rows.replace('#', turn).lines().map(String::from));
            let status = Status::read(&window("7"), &globals, &window("6"), None);
            assert_eq!((status.place.as_str(), status.score, status.turns), (place, score, turns), "{rows}");
            let unmoved = Status::read(&window("7"), &globals, &window("7"), status.turn_label.as_deref());
            assert_eq!(unmoved, status);
        }
    }
}
