//! Says how a file was read: its table, what was left out, what is in doubt, and the corrections that apply.

use parlour_hangman::{MAX_PHRASE_CHARS, Phrase};

use crate::candidate::{Candidate, Entry};
use crate::collect::tidied;
use crate::options::{Layout, Options, RowRole};
use crate::ranking::{Choice, plausibility};
use crate::report::{Alternative, Doubt, Reading, excerpt};
use crate::style::{self, Case, share};
use crate::table::{Row, SAMPLE};

const ROWS_SHOWN: usize = 100;
const PHRASES_SHOWN: usize = 3;

/// Writes the account of a reading, and gives it up to be made into phrases.
pub fn describe(choice: Choice, reading: &mut Reading) -> Candidate {
    let Choice { best, score, mut rivals } = choice;
    let cut = &best.cut;
    reading.notes.extend(cut.notes.iter().cloned());
    reading.layout = cut.layout;
    let separator = cut.separator.clone().filter(|separator| !separator.is_none());
    let is_table = cut.roles_are_open() && (separator.is_some() || cut.table.width() > 1);
    if reading.format.is_empty() {
        reading.format = if is_table || cut.is_literal { "table" } else { "text" };
    }
    reading.separator = separator.or_else(|| cut.row_separator.clone());
    best.outline.describe(cut, reading);
    best.columns.describe(&cut.table, &best.outline, reading);

    let cells = |row: Row| row.cells().take(row.filled_width()).map(|cell| excerpt(cell, MAX_PHRASE_CHARS)).collect();
    (reading.table, reading.table_roles) =
        best.outline.roles(&cut.table).take(ROWS_SHOWN).map(|(row, role)| (cells(row), role)).unzip();
    reading.options = best.options.clone();
    let table_options = Options { header: None, rows: None, ..with_columns(&best.options, [None; 3]) };
    reading.table_query = table_options.query();

    let sample: Vec<Entry> = best.entries().take(SAMPLE).collect();
    let mut doubts = best.doubts.clone();
    doubts.extend(doubts_about_phrases(&best, &sample));
    if 10 * cut.left_out > score.playable {
        doubts.push(Doubt::MuchLeftOut);
    }
    if doubts.is_empty() {
        rivals.clear();
    }
    reading.alternatives.extend(rivals.into_iter().map(|(_, rival)| rival));
    for (label, options, answers) in corrections(&best, &sample, &doubts) {
        let corrected = Candidate::of(cut.clone(), options).map(|other| offer(&other, label, answers));
        reading.alternatives.extend(corrected.ok().filter(|other| !other.sample.is_empty()));
    }
    doubts.into_iter().for_each(|doubt| reading.ask(doubt));
    best
}

/// A reading as one that the owner could choose.
pub fn offer(candidate: &Candidate, label: String, answers: Doubt) -> Alternative {
    let shown = |(phrase, _): (Phrase, usize)| {
        let Phrase { text, hint, category } = tidied(phrase);
        let cut_short = |part: String| excerpt(&part, MAX_PHRASE_CHARS);
        Phrase { text: cut_short(text), hint: hint.map(cut_short), category: category.map(cut_short) }
    };
    let playable = candidate.phrases().take(SAMPLE).filter(|(phrase, _)| plausibility(&phrase.text) > 0.0);
    let sample = playable.take(PHRASES_SHOWN).map(shown).collect();
    Alternative { label, query: candidate.options.query(), sample, answers }
}

fn has_ending(entry: &Entry) -> bool {
    plausibility(entry.text) > 0.0 && style::without_endings(entry.text) != entry.text
}

/// What a person would notice on reading down the list.
fn doubts_about_phrases(best: &Candidate, sample: &[Entry]) -> Vec<Doubt> {
    let mut doubts = Vec::new();
    if best.cut.layout == Some(Layout::Export) {
        return doubts;
    }
    // A saying has commas too, and then several words follow them.
    let may_be_saying = |text: &str| best.columns.hint.is_none() && text.contains(", ") && !text.contains(", -");
    let has_aside = |entry: &Entry| has_ending(entry) && !may_be_saying(entry.text);
    if best.options.drop_endings.is_none() && share(sample, has_aside) > 0.05 {
        doubts.push(Doubt::Endings);
    }
    let words = |entry: &Entry| style::word_count(entry.text);
    let are_brief = share(sample, |entry| words(entry) <= 2) >= 0.7;
    let are_small = share(sample, |entry| Case::of(entry.text) == Case::Small) >= 0.6;
    let are_gaps_rare = share(sample, |entry| entry.row.follows_gap()) < 0.4;
    let has_digit = |entry: &Entry| entry.text.contains(char::is_numeric);
    let are_digits_rare = share(sample, has_digit) < 0.5;
    let is_odd = |entry: &Entry| {
        let stands_out = (are_small && Case::of(entry.text) > Case::Small) || (are_brief && words(entry) > 2);
        let may_be_heading = !entry.row.is_wide() && entry.row.follows_gap() && are_gaps_rare && stands_out;
        let has_marks = entry.text.contains(|mark| "#*<>=|_:;\\/".contains(mark)) && !has_ending(entry);
        may_be_heading || has_marks || plausibility(entry.text) < 1.0 || (are_brief && words(entry) > 5)
    };
    // In a long list a few phrases are bound to be unusual, but a title or a header is at the top.
    let is_top_odd = sample.iter().take(2).any(|entry| is_odd(entry) || (are_digits_rare && has_digit(entry)));
    if is_top_odd || share(sample, is_odd) > 0.01 {
        doubts.push(Doubt::OddPhrases);
    }
    doubts
}

fn with_columns(options: &Options, [phrase_column, hint_column, category_column]: [Option<usize>; 3]) -> Options {
    Options { phrase_column, hint_column, category_column, ..options.clone() }
}

/// Each one-click correction that applies: its label, its options, and the doubt that it answers.
fn corrections(best: &Candidate, sample: &[Entry], doubts: &[Doubt]) -> Vec<(String, Options, Doubt)> {
    let now = || best.options.clone();
    let mut found = Vec::new();
    let mut add = |label: &str, options, answers| found.push((label.to_owned(), options, answers));
    let columns = &best.columns;
    let category = Some(columns.category.map_or(0, |column| column + 1));
    if let Some(hint) = columns.hint {
        let swapped = with_columns(&now(), [Some(hint + 1), Some(columns.phrase + 1), category]);
        add("Swap the words and the hints", swapped, Doubt::PhraseColumn);
    }
    let has_header = best.outline.header(&best.cut.table).is_some();
    if doubts.contains(&Doubt::Header) || (doubts.contains(&Doubt::OddPhrases) && !has_header) {
        let label = if has_header { "The first row is a word to learn" } else { "The first row is a header" };
        add(label, Options { header: Some(!has_header), ..now() }, Doubt::Header);
    }
    for (doubt, lacking) in [(Doubt::NoHint, "hint"), (Doubt::NoBullet, "number or bullet")] {
        if doubts.contains(&doubt) {
            let with_role = |role| Options { bare_rows: Some(role), ..now() };
            add(&format!("Take the lines with no {lacking} as headings"), with_role(RowRole::Heading), doubt);
            add(&format!("Leave out the lines with no {lacking}"), with_role(RowRole::LeftOut), doubt);
        }
    }
    if doubts.contains(&Doubt::Headings) {
        add("No line is a heading or a title", Options { headings: Some(false), ..now() }, Doubt::Headings);
    }
    if best.options.drop_endings != Some(true) && sample.iter().any(has_ending) {
        let label = "Drop what is in brackets, between slashes or after a comma";
        add(label, Options { drop_endings: Some(true), ..now() }, Doubt::Endings);
    }
    found
}
