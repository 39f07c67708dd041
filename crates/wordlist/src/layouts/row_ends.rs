//! Rows that end in something other than a line break: a list on one line, or Quizlet's `word,hint;word,hint`.

use std::borrow::Cow;

use parlour_hangman::MAX_PHRASE_CHARS;

use super::cut::Text;
use super::source::Source;
use super::{delimited, marks};
use crate::limits::MAX_ENTRIES;
use crate::options::Options;
use crate::roles::Role;
use crate::separator::Separator;
use crate::style::{self, Case, share};

/// In the order in which they are trusted.
const USUAL: [&str; 8] = [";", "\t", "|", ",", "、", "，", "；", "،"];
/// How much likelier it is that such a mark divides a line than that the line is one phrase.
const LIKELIER: f64 = 1.2;

/// The text as it is, and with line breaks for each mark that may end its rows.
pub fn texts<'a>(source: &'a Source, options: &'a Options) -> impl Iterator<Item = Text<'a>> {
    let ends = match (&options.row_separator, &options.separator) {
        (Some(given), _) => vec![(given.clone(), 1.0)],
        _ if options.layout.is_some() && options.separator.is_some() || options.phrase_column.is_some() => Vec::new(),
        (None, given) if source.is_export || given.as_ref().is_some_and(Separator::is_none) => Vec::new(),
        (None, given) => likely(source, given.as_ref()),
    };
    let as_it_is = options.row_separator.is_none().then(|| (Separator::none(), 1.0));
    as_it_is.into_iter().chain(ends).map(move |(end, likelihood)| {
        if end.is_none() {
            return Text::new(source, source.text.as_str().into(), None, options);
        }
        let mut content = String::with_capacity(source.text.len());
        for row in delimited::pieces(source.text.trim(), &end).take(MAX_ENTRIES + 1) {
            content.extend([&row.replace('\n', " "), "\n"]);
        }
        Text::new(source, content.into(), Some((end, likelihood)), options)
    })
}

/// The marks that may end a text's rows, each with how likely that is.
fn likely(source: &Source, given: Option<&Separator>) -> Vec<(Separator, f64)> {
    let text = source.text.trim();
    let start = &text[..text.floor_char_boundary(1 << 16)];
    let ends = given.cloned().into_iter().chain(USUAL.map(Separator::of)).chain(marks::long_run(start));
    let mut ways: Vec<Way> = ends.map(|end| Way { rows: delimited::pieces(start, &end).collect(), end }).collect();
    ways.retain(|way| way.rows.len() > 1);
    if source.only_line.is_none() {
        let way = ways.into_iter().find(|way| way.is_quizlets(start));
        return way.map(|way| (way.end, LIKELIER)).into_iter().collect();
    }
    if ways.iter().any(Way::is_header) {
        return Vec::new();
    }
    // One comma in a long run of words is not what divides them.
    let row_bytes = |way: &Way| start.len() / way.rows.len();
    let is_one_run =
        text.chars().nth(MAX_PHRASE_CHARS).is_some() && ways.iter().all(|way| row_bytes(way) > MAX_PHRASE_CHARS);
    ways.retain(|way| Some(&way.end) == given || row_bytes(way) <= 8 * MAX_PHRASE_CHARS);
    // Each is a whole reading, which in a large file takes a second.
    ways.truncate(if text.len() > 1 << 20 { 1 } else { 3 });
    let ranked = ways.into_iter().zip(0..).map(|(way, rank)| (way.likelihood(given) - 0.01 * f64::from(rank), way.end));
    ranked.map(|(likelihood, end)| (end, likelihood)).chain(is_one_run.then(|| (Separator::of(" "), 0.8))).collect()
}

/// The start of a text, divided at one mark.
struct Way<'a> {
    end: Separator,
    rows: Vec<Cow<'a, str>>,
}

impl Way<'_> {
    /// Whether it is one line of Quizlet's that hints with line breaks have made several of.
    fn is_quizlets(&self, text: &str) -> bool {
        let has_one_tab_each = share(&self.rows, |row| row.matches('\t').count() == 1) >= 0.98;
        let has_rows_in_a_line = text.lines().any(|line| line.matches('\t').count() > 1);
        let begins_with_term = |row: &Cow<str>| {
            row.split_once(',').is_some_and(|(term, hint)| !term.contains('\n') && !hint.starts_with(' '))
        };
        let is_of_commas =
            self.end.as_str() == ";" && self.rows.len() > 2 && share(&self.rows, begins_with_term) >= 0.98;
        has_one_tab_each && has_rows_in_a_line || is_of_commas
    }

    fn is_header(&self) -> bool {
        let roles: Option<Vec<Role>> = self.rows.iter().map(|name| Role::suggested(name)).collect();
        roles.is_some_and(|roles| roles.contains(&Role::Phrase) && roles.iter().any(|role| *role != Role::Phrase))
    }

    fn likelihood(&self, given: Option<&Separator>) -> f64 {
        let end = self.end.as_str();
        let is_saying = matches!(&self.rows[..], [first, second] if end == "," && second.starts_with(' ')
            && Case::of(first) == Case::Capitalised && Case::of(second) == Case::Small && style::words(second) > 1);
        let likelihood = match () {
            () if Some(&self.end) == given && (end == " " || USUAL.contains(&end)) => 1.8,
            () if is_saying => 0.9,
            () => LIKELIER,
        };
        likelihood * share(&self.rows, |row| style::has_letter(row)).max(0.8)
    }
}
