//! A word and its hint, with a dash, a colon or any other mark between them.

use std::cmp::Reverse;

use super::cut::{Cut, Text};
use super::marks;
use crate::error::Result;
use crate::markers::{after_marker, without_marker};
use crate::options::Layout;
use crate::separator::Separator;
use crate::style::{self, Case, mean, share};
use crate::table::Table;

/// Marks that words have inside them.
const IN_WORDS: [&str; 7] = ["-", "/", "+", "#", "@", "*", "·"];

/// How a text's lines are split.
struct Splitter<'a> {
    mark: &'a Separator,
    /// Whether the mark is known by a space beside it, which leaves `ice-cream` whole.
    needs_space: bool,
    /// Whether the owner or the file has named the mark.
    is_given: bool,
    has_headings: bool,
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
        let mut places = places.take(20).filter(|&(left, right)| self.divides(left, right));
        let (left, right) = match self.mark.as_str() {
            "(" => {
                let (left, right) = places.next()?;
                (left, right.strip_suffix(')')?)
            }
            // Words have these inside them too, so the first with the most spaces around it is taken.
            "-" | "/" => places.min_by_key(|&(left, right)| Reverse(spaces_between(left, right)))?,
            _ => places.next()?,
        };
        if self.needs_space && spaces_between(left, right) == 0 {
            return None;
        }
        Some((left, right))
    }

    /// Whether the mark divides a word from its hint when it stands between these halves.
    fn divides(&self, left: &str, right: &str) -> bool {
        let is_digit = |mark: char| mark.is_ascii_digit();
        let is_in_number = left.ends_with(is_digit) && right.starts_with(is_digit);
        let is_in_brackets = left.matches('(').count() > left.matches(')').count();
        let is_in_address = self.mark.as_str() == ":" && right.starts_with("//");
        let has_both = without_marker(left).contains(char::is_alphanumeric) && !right.is_empty();
        has_both && !(is_in_number || is_in_brackets || is_in_address)
    }

    /// A line's word and hint. A list that was typed by hand has several marks that mean "is", so any of them will do
    /// in place of another.
    fn split<'a>(&self, line: &'a str) -> Option<(&'a str, &'a str)> {
        if self.has_headings && style::is_heading_or_rule(line) {
            return None;
        }
        let halves = self.at_mark(line);
        if !marks::is_defining(self.mark.as_str()) {
            return halves;
        }
        if let Some((word, _)) = halves
            && (self.is_given || !marks::defines_itself(without_marker(word)))
        {
            return halves;
        }
        let item = without_marker(line);
        let (word, hint) = marks::definition(item)?;
        let marker_bytes = line.len() - item.len();
        Some((&line[..marker_bytes + word.len()], hint))
    }

    fn fit(&self, text: &Text) -> f64 {
        if self.is_given {
            return 0.95;
        }
        let mark = self.mark.as_str();
        let count = text.sample().len();
        let halves =
            || text.sample().filter_map(|line| self.at_mark(line)).map(|(left, right)| (without_marker(left), right));
        let split = halves().count() as f64 / count.max(1) as f64;
        let hint_words = style::mean_word_count(halves().map(|(_, right)| right));
        let is_throughout = split >= 0.9 && count >= 3;
        let all_but_few = |test: fn(&str, &str) -> bool| share(halves(), |(left, right)| test(left, right)) >= 0.75;
        let begins_with_word = all_but_few(|left, _| style::word_count(left) == 1);
        // Phrases have these marks in them too, so each needs more evidence.
        let is_convincing = match mark {
            "," | "،" if !all_but_few(|_, right| right.starts_with(' ')) => return 0.0,
            "," | "،" => {
                let is_unlike_saying =
                    |left: &str, right: &str| Case::of(left) <= Case::of(right) && !right.starts_with(" I ");
                begins_with_word
                    && all_but_few(is_unlike_saying)
                    && (hint_words >= 3.0 || all_but_few(|left, _| Case::of(left) == Case::Small))
            }
            "." => begins_with_word && hint_words >= 3.0,
            "-" if !self.needs_space => hint_words >= 2.0,
            "(" => true,
            _ if IN_WORDS.contains(&mark) && !self.needs_space => true,
            _ if marks::is_defining(mark) => return self.defining_fit(text, split, begins_with_word),
            _ if count > 1 => return 0.25 + 0.7 * split,
            _ => return 0.25 + 0.7 * split * 0.45,
        };
        if is_throughout && is_convincing { 0.74 } else { 0.2 + 0.3 * split }
    }

    /// The fit of a mark that means "is", for which a few lines are enough unless they look like titles.
    fn defining_fit(&self, text: &Text, split: f64, begins_with_word: bool) -> f64 {
        let mark = self.mark.as_str();
        let is_long_glossary = split > 0.95 && begins_with_word && text.sample().len() >= 5;
        // A dash between two names is more often a pair than a colon is.
        let is_doubtful_colon = matches!(mark, ":" | "：") && !is_long_glossary;
        let title_worth = split * if is_doubtful_colon { 0.3 } else { 0.7 };
        let is_title = |left: &str, right: &str| {
            mark != "=" && (mark != ":" || right.starts_with(' ')) && marks::is_title(without_marker(left), right)
        };
        let worth = |line: &str| match (self.at_mark(line), self.split(line)) {
            (Some((left, right)), _) if is_title(left, right) => title_worth,
            // `Rock - paper - scissors`, among phrases with no mark.
            (Some((_, right)), _) if split < 0.5 && self.at_mark(right).is_some() => 0.0,
            (Some(_), _) => 1.0,
            (None, Some(_)) => 0.9,
            (None, None) => 0.0,
        };
        let worth = mean(text.sample().map(worth));
        let is_alone = text.sample().len() == 1;
        match mark {
            _ if worth < 0.03 => worth,
            // The next two readings are only offered, so each scores just under what the whole lines do.
            ":" | "：" if is_alone || split < 0.5 && worth < 0.6 => 0.41,
            "=" if is_alone => 0.17,
            _ => 0.4 + 0.54 * worth,
        }
    }
}

pub fn cut(text: &Text, mark: &Separator) -> Result<Option<Cut>> {
    if marks::COLUMN_SEPARATORS.contains(&mark.as_str()) && text.layout != Some(Layout::Pairs) {
        return Ok(None);
    }
    let mut splitter =
        Splitter { mark, needs_space: false, is_given: text.separator.is_some(), has_headings: text.has_headings };
    if IN_WORDS.contains(&mark.as_str()) {
        let anywhere = text.sample().filter(|line| splitter.at_mark(line).is_some()).count();
        splitter.needs_space = true;
        let spaced = text.sample().filter(|line| splitter.at_mark(line).is_some()).count();
        let is_mostly_spaced = spaced * 2 >= anywhere;
        let is_throughout = anywhere * 10 >= text.sample().len() * 9;
        splitter.needs_space = spaced > 0 && (is_mostly_spaced || !is_throughout);
    }
    // Where items have bullets, a line with none goes on from the one above, whatever marks it has.
    let bulleted = share(text.sample(), |line| after_marker(line).is_some());
    let has_items = (0.3..0.7).contains(&bulleted);
    let mut last_item_line = None;
    let mut table = Table::default();
    for (number, line) in text.lines() {
        let is_item = after_marker(line).is_some();
        let runs_on = has_items && !is_item && last_item_line == Some(number - 1);
        if is_item || runs_on {
            last_item_line = Some(number);
        }
        match splitter.split(line) {
            Some((word, hint)) if !runs_on => table.push(number, [unquoted(word), unquoted(hint)])?,
            _ => table.push(number, [without_dangling(line, mark)])?,
        }
    }
    Ok(Some(Cut::new(Layout::Pairs, table, splitter.fit(text))))
}

fn spaces_between(left: &str, right: &str) -> usize {
    usize::from(left.ends_with(' ')) + usize::from(right.starts_with(' '))
}

fn unquoted(half: &str) -> &str {
    let inside = half.trim().strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    inside.filter(|inside| !inside.contains('"')).unwrap_or(half)
}

/// A word whose hint was never filled in. With a colon it may be a heading, and is left for that.
fn without_dangling<'a>(line: &'a str, mark: &Separator) -> &'a str {
    match line.strip_suffix(mark.as_str()) {
        Some(word) if word.ends_with(' ') && !style::is_heading_or_rule(line) => word,
        _ => line,
    }
}
