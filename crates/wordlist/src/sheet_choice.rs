//! Which of a workbook's sheets is the list. The others are offered, and named.

use parlour_core::budget::Budget;

use crate::candidate::Candidate;
use crate::containers::{ALL_SHEETS, Sheets};
use crate::error::{ErrorKind, Result, invalid_option, unreadable};
use crate::layouts::{self, Source};
use crate::options::Options;
use crate::preview;
use crate::ranking::{self, Choice};
use crate::report::{Alternative, Doubt, Reading, excerpt, list_some, quoted};
use crate::table::Table;

/// How the name of a sheet that is about the list begins.
const FRONT_MATTER: [&str; 9] =
    ["readme", "read me", "instruction", "about", "info", "cover", "notes", "help", "intro"];
const MAX_SHEETS_OFFERED: usize = 5;

/// The reading of the likeliest sheet, or of each sheet if the owner wants them all.
pub fn choose(mut sheets: Sheets, options: &Options, reading: &mut Reading, budget: &Budget) -> Result<Vec<Candidate>> {
    reading.sheets.clone_from(&sheets.names);
    let wants_all = options.sheet.as_deref() == Some(ALL_SHEETS);
    let named = options.sheet.as_ref().filter(|_| !wants_all);
    if named.is_some_and(|name| !sheets.names.contains(name)) {
        let detail = format!("The sheets of this workbook are: {}.", sheets.names.join(", "));
        return Err(invalid_option(detail));
    }
    let mut read: Vec<(String, Choice)> = Vec::new();
    let mut refusal = None;
    for name in sheets.names.iter().filter(|&name| named.is_none_or(|named| named == name)) {
        let table = (sheets.read)(name);
        if table.as_ref().is_ok_and(|table| table.len() == 0) || (wants_all && is_front_matter(name)) {
            continue;
        }
        // The rows that the owner has marked are those of the table that they were shown.
        let rows = options.rows.clone().filter(|_| read.is_empty());
        let options = Options { sheet: options.sheet.clone().or(Some(name.clone())), rows, ..options.clone() };
        match table.and_then(|table| choose_for_sheet(table, &options, budget)) {
            Ok(choice) => read.push((name.clone(), choice)),
            // Were a sheet passed over for being too large, a lesser one would be saved in its place.
            Err(failure) if failure.kind == ErrorKind::TooLarge && (wants_all || read.is_empty()) => {
                return Err(failure);
            }
            Err(failure) => refusal = refusal.or(Some(failure)),
        }
        let held_bytes: usize = read.iter().map(|(_, choice)| choice.best.cut.table.bytes()).sum();
        budget.check_available(2 * held_bytes)?;
    }
    if read.is_empty() {
        return Err(refusal.unwrap_or_else(|| unreadable("No phrases were found. Give one on each row.")));
    }
    if !wants_all {
        keep_first_list(&mut read, options, reading);
    }
    let is_unused = |name: &&String| read.iter().all(|(used, _)| used != *name);
    if let Some(unused) = list_some(sheets.names.iter().filter(is_unused).map(|name| quoted(name))) {
        let used = list_some(read.iter().map(|(name, _)| quoted(name))).unwrap_or_default();
        reading.notes.push(format!("Of the sheets, only {used} gave phrases. Left out: {unused}."));
    }
    let mut candidates = Vec::new();
    for (name, mut choice) in read {
        if wants_all {
            choice.best.outer_category = excerpt(&name, 100);
            choice.rivals.clear();
        }
        if candidates.is_empty() {
            candidates.push(preview::describe(choice, reading));
            continue;
        }
        let mut later = Reading::default();
        candidates.push(preview::describe(choice, &mut later));
        reading.notes.extend(later.notes.iter().take(3).map(|note| format!("{}: {note}", quoted(&name))));
        if later.doubt.is_some() {
            reading.ask(Doubt::OddPhrases);
        }
    }
    Ok(candidates)
}

fn choose_for_sheet(table: Table, options: &Options, budget: &Budget) -> Result<Choice> {
    if let Some(source) = Source::of_column(&table, budget)? {
        return ranking::choose_for_text(source, options, budget);
    }
    ranking::choose(layouts::cut_sheet(table, options), options, budget)
}

fn is_front_matter(name: &str) -> bool {
    FRONT_MATTER.iter().any(|word| name.to_lowercase().starts_with(word))
}

/// Keeps the first sheet that looks like a list, and offers any others that do.
fn keep_first_list(read: &mut Vec<(String, Choice)>, options: &Options, reading: &mut Reading) {
    let has_words = |choice: &Choice| choice.score.playable > 1 && choice.score.quality > 0.75;
    let is_list = |(name, choice): &(String, Choice)| has_words(choice) && !is_front_matter(name);
    read.sort_by_key(|sheet| !is_list(sheet));
    let others = read.split_off(1);
    let (first_name, first) = &read[0];
    let offer = |sheet: &str, label: String, choice: &Choice| {
        let query = Options { sheet: Some(sheet.into()), ..options.clone() }.query();
        Alternative { query, ..preview::offer(&choice.best, label, Doubt::Sheet) }
    };
    let is_rival = |sheet: &&(String, Choice)| is_list(sheet) || sheet.1.score.playable > first.score.playable;
    let rivals: Vec<_> = others.iter().filter(is_rival).take(MAX_SHEETS_OFFERED).collect();
    if rivals.is_empty() {
        return;
    }
    let mut all = offer(ALL_SHEETS, "Every sheet, each as a category".into(), first);
    for phrase in &mut all.sample {
        phrase.category.get_or_insert_with(|| excerpt(first_name, 100));
    }
    reading.alternatives.push(all);
    reading.alternatives.extend(rivals.iter().map(|(name, it)| offer(name, format!("The sheet {}", quoted(name)), it)));
    reading.ask(Doubt::Sheet);
}
