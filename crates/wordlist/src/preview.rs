//! Says how a file was read: its table, what was left out, what is in doubt, and the corrections that apply.

use parlour_hangman::{MAX_PHRASE_CHARS, Phrase};

use crate::candidate::{Candidate, Entry};
use crate::collect::tidied;
use crate::containers::ALL_SHEETS;
use crate::options::{Options, RowRole};
use crate::proofreading::{self, has_ending};
use crate::ranking::{Choice, plausibility};
use crate::report::{Alternative, Doubt, Reading, excerpt, quoted};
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
    doubts.extend(proofreading::doubts(&best, &sample));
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
    if let Some(foot) = unseen_foot(best, sample, doubts) {
        let label = format!("Stop before {}", quoted(foot.text));
        let earlier = best.options.rows.iter().flat_map(|rows| rows.split_terminator(','));
        let end = format!("{}:end", foot.row.index + 1);
        let rows: Vec<&str> = earlier.chain([end.as_str()]).collect();
        add(&label, Options { rows: Some(rows.join(",")), ..now() }, Doubt::OddPhrases);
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

/// Where odd entries begin at the foot of a list, if that is below the rows that the owner is shown and can mark.
fn unseen_foot<'a>(best: &'a Candidate, sample: &[Entry], doubts: &[Doubt]) -> Option<Entry<'a>> {
    // Only the first of several sheets has rows that can be marked.
    let is_one_table = best.options.sheet.as_deref() != Some(ALL_SHEETS);
    if !is_one_table || !doubts.contains(&Doubt::OddPhrases) {
        return None;
    }
    proofreading::odd_foot(best, sample).filter(|foot| foot.row.index >= ROWS_SHOWN)
}
