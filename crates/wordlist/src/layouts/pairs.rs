//! A word and its hint, with a dash, a colon or any other mark between them.

use super::cut::{Cut, Text};
use super::marks;
use crate::error::Result;
use crate::markers::{after_marker, unmarked};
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
    is_given: bool,
    has_headings: bool,
}

impl Splitter<'_> {
    /// The line on each side of the mark, if both have something.
    fn at_mark<'a>(&self, line: &'a str) -> Option<(&'a str, &'a str)> {
        let mut from = line.len() - unmarked(line).len();
        let places = std::iter::from_fn(|| {
            let found = self.mark.find(&line[from..])?;
            let halves = (&line[..from + found.start], &line[from + found.end..]);
            from += found.end;
            Some(halves)
        });
        let is_between = |&(left, right): &(&str, &str)| {
            let is_in_number =
                left.ends_with(|it: char| it.is_ascii_digit()) && right.starts_with(|it: char| it.is_ascii_digit());
            let is_in_brackets = left.matches('(').count() > left.matches(')').count();
            let is_in_address = self.mark.as_str() == ":" && right.starts_with("//");
            let has_both = unmarked(left).contains(char::is_alphanumeric) && !right.is_empty();
            has_both && !(is_in_number || is_in_brackets || is_in_address)
        };
        let spaces =
            |(left, right): &(&str, &str)| usize::from(left.ends_with(' ')) + usize::from(right.starts_with(' '));
        let mut places = places.take(20).filter(is_between);
        let (left, right) = match self.mark.as_str() {
            "(" => places.next().and_then(|(left, right)| Some((left, right.strip_suffix(')')?)))?,
            "-" | "/" => places.enumerate().max_by_key(|(at, it)| (spaces(it), std::cmp::Reverse(*at)))?.1,
            _ => places.next()?,
        };
        (!self.needs_space || spaces(&(left, right)) > 0).then_some((left, right))
    }

    /// The same, or else at another mark that means "is", since a list that was typed by hand has several.
    fn split<'a>(&self, line: &'a str) -> Option<(&'a str, &'a str)> {
        if self.has_headings && style::is_scaffolding(line) {
            return None;
        }
        let other = || {
            marks::definition(unmarked(line))
                .map(|(word, hint)| (&line[..line.len() - unmarked(line).len() + word.len()], hint))
        };
        match self.at_mark(line) {
            found if !marks::is_defining(self.mark.as_str()) => found,
            found => found.filter(|(word, _)| self.is_given || !marks::defines_itself(unmarked(word))).or_else(other),
        }
    }

    fn fit(&self, text: &Text) -> f64 {
        let (mark, count) = (self.mark.as_str(), text.sample().len());
        let halves =
            || text.sample().filter_map(|line| self.at_mark(line)).map(|(left, right)| (unmarked(left), right));
        let split = halves().count() as f64 / count.max(1) as f64;
        let hint_words = mean(halves().map(|(_, right)| style::words(right) as f64));
        let is_throughout = split >= 0.9 && count >= 3;
        let all_but_few = |test: fn(&str, &str) -> bool| share(halves(), |(left, right)| test(left, right)) >= 0.75;
        let begins_with_word = all_but_few(|left, _| style::words(left) == 1);
        // Phrases have these marks in them too, so each needs more evidence.
        let is_convincing = match mark {
            _ if self.is_given => return 0.95,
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
            _ if mark == "(" || IN_WORDS.contains(&mark) && !self.needs_space => true,
            _ if marks::is_defining(mark) => return self.defining_fit(text, split, begins_with_word),
            _ => return 0.25 + 0.7 * split * if count > 1 { 1.0 } else { 0.45 },
        };
        if is_throughout && is_convincing { 0.74 } else { 0.2 + 0.3 * split }
    }

    /// The fit of a mark that means "is", for which a few lines are enough unless they look like titles.
    fn defining_fit(&self, text: &Text, split: f64, begins_with_word: bool) -> f64 {
        let mark = self.mark.as_str();
        let is_long_glossary = split > 0.95 && begins_with_word && text.sample().len() >= 5;
        // A dash between two names is more often a pair than a colon is.
        let of_title = split * if matches!(mark, ":" | "：") && !is_long_glossary { 0.3 } else { 0.7 };
        let is_title = |left: &str, right: &str| {
            mark != "=" && (mark != ":" || right.starts_with(' ')) && marks::is_title(unmarked(left), right)
        };
        let worth = |line: &str| match (self.at_mark(line), self.split(line)) {
            (Some((left, right)), _) if is_title(left, right) => of_title,
            // `Rock - paper - scissors`, among phrases with no mark.
            (Some((_, right)), _) if split < 0.5 && self.at_mark(right).is_some() => 0.0,
            (Some(_), _) => 1.0,
            (None, other) => other.map_or(0.0, |_| 0.9),
        };
        let worth = mean(text.sample().map(worth));
        let is_alone = text.sample().len() == 1;
        match mark {
            _ if worth < 0.03 => worth,
            // These are only offered: each is just under what the whole lines score.
            ":" | "：" if is_alone || split < 0.5 && worth < 0.6 => 0.41,
            "=" if is_alone => 0.17,
            _ => 0.4 + 0.54 * worth,
        }
    }
}

pub fn cut(text: &Text, mark: &Separator) -> Result<Option<Cut>> {
    if marks::OF_GRIDS.contains(&mark.as_str()) && text.layout != Some(Layout::Pairs) {
        return Ok(None);
    }
    let mut splitter =
        Splitter { mark, needs_space: false, is_given: text.separator.is_some(), has_headings: text.has_headings };
    let anywhere = text.sample().filter(|line| splitter.at_mark(line).is_some()).count();
    splitter.needs_space = IN_WORDS.contains(&mark.as_str());
    let spaced = text.sample().filter(|line| splitter.at_mark(line).is_some()).count();
    splitter.needs_space &= spaced > 0 && (spaced * 2 >= anywhere || anywhere * 10 < text.sample().len() * 9);
    let mut table = Table::default();
    // Where items have bullets, a line with none goes on from the one above, whatever marks it has.
    let (has_items, mut last) = ((0.3..0.7).contains(&share(text.sample(), |line| after_marker(line).is_some())), None);
    for (number, line) in text.lines() {
        let is_item = after_marker(line).is_some();
        let runs_on = has_items && !is_item && last == Some(number - 1);
        last = (is_item || runs_on).then_some(number);
        match splitter.split(line).filter(|_| !runs_on) {
            Some((word, hint)) => table.push(number, [word, hint].map(unquoted))?,
            None => table.push(number, [without_dangling(line, mark)])?,
        }
    }
    Ok(Some(Cut::new(Layout::Pairs, table, splitter.fit(text))))
}

fn unquoted(half: &str) -> &str {
    let inside = half.trim().strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    inside.filter(|inside| !inside.contains('"')).unwrap_or(half)
}

/// A word whose hint was never filled in. With a colon it may be a heading, and is left for that.
fn without_dangling<'a>(line: &'a str, mark: &Separator) -> &'a str {
    line.strip_suffix(mark.as_str()).filter(|word| word.ends_with(' ') && !style::is_scaffolding(line)).unwrap_or(line)
}
