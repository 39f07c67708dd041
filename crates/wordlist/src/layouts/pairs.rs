//! A word and its hint, with a dash, a colon or any other mark between them.

use std::cmp::Reverse;

use super::cut::{Cut, OFFERED_FIT, Text};
use super::marks;
use crate::error::Result;
use crate::markers::without_marker;
use crate::options::Layout;
use crate::separator::Separator;
use crate::style::{self, Case, mean, share};
use crate::table::Table;

/// Marks that words have inside them.
const IN_WORDS: [&str; 7] = ["-", "/", "+", "#", "@", "*", "·"];

pub fn cut(text: &Text, mark: &Separator) -> Result<Option<Cut>> {
    if marks::COLUMN_SEPARATORS.contains(&mark.as_str()) && text.layout != Some(Layout::Pairs) {
        return Ok(None);
    }
    let divided =
        |needs_space| share(text.sample(), |line| Splitter { text, mark, needs_space }.at_mark(line).is_some());
    let is_in_words = IN_WORDS.contains(&mark.as_str()) || marks::DASHES.contains(&mark.as_str());
    let needs_space = is_in_words && divided(true) > 0.0 && divided(true) * 2.0 >= divided(false) - 0.4;
    let splitter = Splitter { text, mark, needs_space };
    let mut table = Table::default();
    for (number, line) in text.lines() {
        // A word whose hint was never filled in may still have its mark.
        let dangling = line.strip_suffix(mark.as_str()).filter(|word| word.ends_with(' ') && !style::is_rule(line));
        match splitter.split(line) {
            Some((word, hint)) => table.push(number, [unquoted(word), unquoted(hint)])?,
            None => table.push(number, [dangling.unwrap_or(line)])?,
        }
    }
    Ok(Some(Cut::new(Layout::Pairs, table, splitter.fit())))
}

struct Splitter<'a> {
    text: &'a Text<'a>,
    mark: &'a Separator,
    /// Whether the mark is known by a space beside it, which leaves `ice-cream` whole.
    needs_space: bool,
}

impl Splitter<'_> {
    /// The line on each side of the mark, if both have something.
    fn at_mark<'a>(&self, line: &'a str) -> Option<(&'a str, &'a str)> {
        let mut from = line.len() - without_marker(line).len();
        let places = std::iter::from_fn(|| {
            let found = self.mark.find(&line[from..])?;
            let halves = (&line[..from + found.start], &line[from + found.end..]);
            from += found.end;
            Some(halves)
        });
        let mut places = places.take(20).filter(|&(left, right)| divides(left, right));
        let spaces =
            |(left, right): (&str, &str)| usize::from(left.ends_with(' ')) + usize::from(right.starts_with(' '));
        let halves = match self.mark.as_str() {
            "(" => places.next().and_then(|(left, right)| Some((left, right.strip_suffix(')')?))),
            // Words have these inside them too, so the first with the most spaces around it is taken.
            "-" | "/" => places.min_by_key(|&halves| Reverse(spaces(halves))),
            _ => places.next(),
        };
        halves.filter(|&halves| !self.needs_space || spaces(halves) > 0)
    }

    /// A list that was typed by hand has several marks that mean "is", so any of them will do in place of another.
    fn split<'a>(&self, line: &'a str) -> Option<(&'a str, &'a str)> {
        if self.text.has_headings && style::is_heading_or_rule(line) {
            return None;
        }
        let halves = self.at_mark(line);
        if !marks::is_defining(self.mark.as_str()) {
            return halves;
        }
        let item = without_marker(line);
        let is_usable = |&(word, hint): &(&str, &str)| {
            let is_dash = marks::DASHES.iter().any(|dash| item[word.len()..].trim_start().starts_with(dash));
            // The first dash of any kind divides a line, but no mark stands in after a whole sentence.
            let both_dashes = is_dash && marks::DASHES.contains(&self.mark.as_str().trim());
            !word.contains(". ") && (both_dashes || (halves.is_none() && !marks::is_title(word, hint)))
        };
        let Some((word, hint)) = marks::at_defining_mark(item).filter(is_usable) else { return halves };
        let word = &line[..line.len() - item.len() + word.len()];
        halves.filter(|(earlier, _)| earlier.len() <= word.len()).or(Some((word, hint)))
    }

    fn fit(&self) -> f64 {
        let mark = self.mark.as_str();
        let lines = self.text.sample();
        let halves = || lines.clone().filter_map(|line| self.at_mark(line));
        let split = halves().count() as f64 / lines.len().max(1) as f64;
        let begins_with_word = share(halves(), |(left, _)| style::word_count(without_marker(left)) == 1) >= 0.75;
        let hint_words = style::mean_word_count(halves().map(|(_, right)| right));
        let is_like_saying = |(left, right): (&str, &str)| Case::of(left) > Case::of(right) || right.starts_with(" I ");
        // Phrases have these marks in them too, so each needs more evidence.
        let is_convincing = match mark {
            _ if self.text.separator.is_some() => return 0.95,
            "," | "،" if share(halves(), |(_, right)| right.starts_with(' ')) < 0.75 => return 0.0,
            "," | "،" => begins_with_word && share(halves(), is_like_saying) < 0.25,
            "." => begins_with_word && hint_words >= 3.0,
            "-" if !self.needs_space => hint_words >= 2.0,
            _ if mark == "(" || (IN_WORDS.contains(&mark) && !self.needs_space) => true,
            _ if marks::is_defining(mark) => return self.defining_fit(split, begins_with_word),
            _ => return 0.25 + split * if lines.len() > 1 { 0.7 } else { 0.3 },
        };
        if split >= 0.9 && lines.len() >= 3 && is_convincing { 0.74 } else { 0.2 + 0.2 * split }
    }

    /// The fit of a mark that means "is", for which a few lines are enough unless they look like titles.
    fn defining_fit(&self, split: f64, begins_with_word: bool) -> f64 {
        let lines = self.text.sample();
        let is_colon = matches!(self.mark.as_str(), ":" | "：");
        // A dash between two names is more often a pair than a colon is, unless all of a long list is like that.
        let is_long_glossary = split > 0.95 && begins_with_word && lines.len() >= 5;
        let title_worth = split * if is_colon && !is_long_glossary { 0.3 } else { 0.7 };
        let worth = mean(lines.clone().map(|line| match self.split(line) {
            Some((left, right)) if marks::is_title(without_marker(left), right) => title_worth,
            // `Rock - paper - scissors`, among phrases with no mark.
            Some((_, right)) if split < 0.5 && self.at_mark(right).is_some() => 0.0,
            Some(_) => 0.9 + 0.1 * split,
            None => 0.0,
        }));
        match self.mark.as_str() {
            _ if worth < 0.03 => worth,
            // The next two readings are only offered, so each scores just under what the whole lines do.
            _ if is_colon && (lines.len() == 1 || worth < 0.5) => OFFERED_FIT,
            "=" if lines.len() == 1 => 0.17,
            _ => 0.4 + 0.54 * worth,
        }
    }
}

/// Whether a mark divides a word from its hint when it stands between these halves.
fn divides(left: &str, right: &str) -> bool {
    let is_in_number = left.ends_with(char::is_numeric) && right.starts_with(char::is_numeric);
    let is_in_brackets = left.matches('(').count() > left.matches(')').count();
    let has_both = without_marker(left).contains(char::is_alphanumeric) && !right.is_empty();
    // An ending or a pronunciation belongs to its word, as in `die Leiter, -n` and `knife /naif/`.
    let is_ending = !right.trim().contains(' ') && (left.ends_with(", ") || right.starts_with(" -"));
    let is_in_slashes = (left.ends_with(' ') && right.matches('/').count() == 1 && !right.starts_with(' '))
        || (left.contains(" /") && left.matches('/').count() == 1 && !left.contains("/ "));
    has_both && !is_in_number && !is_in_brackets && !is_ending && !is_in_slashes && !right.starts_with("//")
}

pub fn unquoted(half: &str) -> &str {
    let inside = half.trim().strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    inside.filter(|inside| !inside.contains('"')).unwrap_or(half)
}
