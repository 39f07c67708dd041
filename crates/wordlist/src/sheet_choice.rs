//! Which of a workbook's sheets is the list. The others are offered, and named.

use std::rc::Rc;

use parlour_core::budget::Budget;

use crate::containers::{ALL_SHEETS, Sheet, Sheets};
use crate::error::{ErrorKind, ImportError, Result};
use crate::layouts::{self, Cut, Source};
use crate::limits::{over_budget, unreadable};
use crate::options::{Layout, Options};
use crate::ranking::{self, ALTERNATIVE_SHARE, Choice, Scored};
use crate::report::{Reading, excerpt, list_some};
use crate::table::Table;

/// How the name of a sheet that is about the list begins.
const FRONT_MATTER: [&str; 9] =
    ["readme", "read me", "instruction", "about", "info", "cover", "notes", "help", "intro"];
const MAX_NOTES: usize = 30;

/// The best reading of a workbook.
pub fn choose(sheets: Sheets, options: &Options, budget: &Budget) -> Result<Choice> {
    let filled = sheets.wanted.filter(|sheet| !sheet.is_empty());
    let choices = filled.map(|Sheet { name, table }| {
        let options = Options { sheet: Some(name.clone()), ..options.clone() };
        let choice = table.and_then(|table| choose_for_sheet(table, &options, budget));
        (name, choice)
    });
    let (mut choice, used_names) = match options.sheet.as_deref() {
        Some(ALL_SHEETS) => all_as_categories(choices, options, budget)?,
        _ => likeliest(choices, options)?,
    };
    budget.check().map_err(over_budget)?;
    let unused_names = sheets.names.iter().filter(|name| !used_names.contains(name));
    if let Some(unused) = list_some(unused_names.map(|name| quoted(name))) {
        let used = list_some(used_names.iter().map(|name| quoted(name))).unwrap_or_default();
        choice.notes.push(format!("Of the sheets, only {used} gave phrases. Left out: {unused}."));
    }
    Ok(choice)
}

fn choose_for_sheet(table: Table, options: &Options, budget: &Budget) -> Result<Choice> {
    match Source::of_column(&table, budget)? {
        Some(source) => ranking::choose_for_source(source, options, budget),
        None => ranking::choose(layouts::cut_sheet(table, options), options, budget),
    }
}

fn quoted(name: &str) -> String {
    format!("“{}”", excerpt(name, 40))
}

fn no_phrases() -> ImportError {
    unreadable("No phrases were found. Give one on each row.")
}

fn is_front_matter(name: &str) -> bool {
    FRONT_MATTER.iter().any(|word| name.to_lowercase().starts_with(word))
}

/// The reading of the sheet that is likeliest to be the list, and that sheet's name.
fn likeliest(
    sheets: impl Iterator<Item = (String, Result<Choice>)>,
    options: &Options,
) -> Result<(Choice, Vec<String>)> {
    let mut best: Option<(f64, String, Choice)> = None;
    let mut others = Vec::new();
    let mut refusal = None;
    for (name, choice) in sheets {
        match choice {
            Ok(choice) => {
                let merit = merit(&name, &choice.scored, best.is_none());
                let is_best = best.as_ref().is_none_or(|(highest, ..)| merit > *highest);
                let sheet = (merit, name, choice);
                let beaten = if is_best { best.replace(sheet) } else { Some(sheet) };
                if let Some((merit, name, choice)) = beaten {
                    others.push((merit, name, choice.scored));
                }
            }
            // Were the first sheet passed over for being too large, a lesser one would be saved in its place.
            Err(failure) if best.is_none() && failure.kind == ErrorKind::TooLarge => return Err(failure),
            Err(failure) => refusal = refusal.or(Some(failure)),
        }
    }
    let (highest, name, mut choice) = best.ok_or_else(|| refusal.unwrap_or_else(no_phrases))?;
    others.retain(|(merit, ..)| *merit >= ALTERNATIVE_SHARE * highest && *merit > 0.0);
    if !others.is_empty() {
        // Any other fingerprint keeps this offer from being dropped as a repeat of the best reading.
        let mut all = Scored { fingerprint: !choice.scored.fingerprint, ..choice.scored.clone() };
        all.offer.label = "Every sheet, each as a category".into();
        all.offer.query = Options { sheet: Some(ALL_SHEETS.into()), ..options.clone() }.query();
        for phrase in &mut all.offer.sample {
            phrase.category.get_or_insert_with(|| excerpt(&name, 40));
        }
        choice.others.push(all);
    }
    for (merit, name, mut other) in others {
        other.offer.label = format!("The sheet {}", quoted(&name));
        choice.others.push(Scored { score: choice.scored.score * merit / highest, ..other });
    }
    Ok((choice, vec![name]))
}

/// How likely a sheet is to be the list, given its best reading. Other things being equal, it is the first.
fn merit(name: &str, best: &Scored, is_first: bool) -> f64 {
    let mut factor = if is_first { 1.0 } else { 0.85 };
    if best.playable < 2 {
        factor *= 0.5;
    }
    if is_front_matter(name) {
        factor *= 0.6;
    }
    best.quality * factor
}

/// One reading of all the sheets, each as a category, and the names of those that gave phrases.
fn all_as_categories(
    sheets: impl Iterator<Item = (String, Result<Choice>)>,
    options: &Options,
    budget: &Budget,
) -> Result<(Choice, Vec<String>)> {
    let mut table = Table::default();
    let mut read = Vec::new();
    let mut notes = Vec::new();
    for (name, choice) in sheets.filter(|(name, _)| !is_front_matter(name)) {
        let choice = match choice {
            Err(failure) if failure.kind != ErrorKind::TooLarge => continue,
            choice => choice?,
        };
        let mut reading = Reading::default();
        let best = choice.report(&mut reading);
        let sheet_category = excerpt(&name, 100);
        for found in best.entries() {
            let category = if found.category.is_empty() { &sheet_category } else { found.category };
            table.push(found.line, [found.text, found.hint, category])?;
        }
        budget.check_available(3 * table.bytes() + best.bytes()).map_err(over_budget)?;
        notes.extend(reading.notes.into_iter().map(|note| format!("{}: {note}", quoted(&name))));
        read.push(name);
    }
    if notes.len() > MAX_NOTES {
        let more = notes.split_off(MAX_NOTES).len();
        notes.push(format!("There are {more} more notes. Choose one sheet to see all of its own."));
    }
    let cut = Cut { notes, ..Cut::listed(Layout::Columns, table, 1.0, None) };
    let settled = Options { headings: Some(false), ..options.clone() };
    let choice = ranking::choose(std::iter::once(Ok(Rc::new(cut))), &settled, budget)?;
    Ok((choice, read))
}
