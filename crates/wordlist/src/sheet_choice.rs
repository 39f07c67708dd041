//! Which of a workbook's sheets is the list. The others are offered, and named.

use parlour_core::budget::Budget;

use crate::candidate::Candidate;
use crate::containers::{ALL_SHEETS, Sheet, Sheets};
use crate::error::{ErrorKind, Result};
use crate::layouts::{self, Source};
use crate::limits::{over_budget, unreadable};
use crate::options::Options;
use crate::preview;
use crate::ranking::{self, Choice, TIE_SHARE};
use crate::report::{Alternative, Doubt, Reading, excerpt, list_some};
use crate::table::Table;

/// How the name of a sheet that is about the list begins.
const FRONT_MATTER: [&str; 9] =
    ["readme", "read me", "instruction", "about", "info", "cover", "notes", "help", "intro"];
const MAX_SHEETS_OFFERED: usize = 5;

/// The reading of the likeliest sheet, or of each sheet if the owner wants them all.
pub fn choose(sheets: Sheets, options: &Options, reading: &mut Reading, budget: &Budget) -> Result<Vec<Candidate>> {
    let wants_all = options.sheet.as_deref() == Some(ALL_SHEETS);
    let mut read: Vec<(String, Choice)> = Vec::new();
    let mut refusal = None;
    for Sheet { name, table } in sheets.wanted {
        if table.as_ref().is_ok_and(|table| table.len() == 0) || (wants_all && is_front_matter(&name)) {
            continue;
        }
        // The rows that the owner has marked are those of the table that they were shown.
        let rows = options.rows.clone().filter(|_| read.is_empty());
        let options = Options { sheet: options.sheet.clone().or(Some(name.clone())), rows, ..options.clone() };
        match table.and_then(|table| choose_for_sheet(table, &options, budget)) {
            Ok(choice) => read.push((name, choice)),
            // Were a sheet passed over for being too large, a lesser one would be saved in its place.
            Err(failure) if failure.kind == ErrorKind::TooLarge && (wants_all || read.is_empty()) => {
                return Err(failure);
            }
            Err(failure) => refusal = refusal.or(Some(failure)),
        }
        let held_bytes: usize = read.iter().map(|(_, choice)| choice.best.cut.table.bytes()).sum();
        budget.check_available(2 * held_bytes).map_err(over_budget)?;
    }
    if read.is_empty() {
        return Err(refusal.unwrap_or_else(|| unreadable("No phrases were found. Give one on each row.")));
    }
    if !wants_all {
        keep_likeliest(&mut read, options, reading);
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

fn quoted(name: &str) -> String {
    format!("“{}”", excerpt(name, 40))
}

fn is_front_matter(name: &str) -> bool {
    FRONT_MATTER.iter().any(|word| name.to_lowercase().starts_with(word))
}

/// Keeps the sheet that is likeliest to be the list, and offers those that come near it.
fn keep_likeliest(read: &mut Vec<(String, Choice)>, options: &Options, reading: &mut Reading) {
    let first = read[0].0.clone();
    let merit = |(name, choice): &(String, Choice)| {
        let penalties = [(*name != first, 0.85), (choice.score.playable < 2, 0.5), (is_front_matter(name), 0.6)];
        let factor: f64 = penalties.iter().filter(|(applies, _)| *applies).map(|(_, factor)| factor).product();
        choice.score.quality * factor
    };
    read.sort_by(|one, other| merit(other).total_cmp(&merit(one)));
    let is_rival = |sheet: &&(String, Choice)| {
        sheet.1.score.playable > read[0].1.score.playable || merit(sheet) > TIE_SHARE * merit(&read[0])
    };
    let offer = |(name, choice): &(String, Choice)| {
        let query = Options { sheet: Some(name.clone()), ..options.clone() }.query();
        Alternative { query, ..preview::offer(&choice.best, format!("The sheet {}", quoted(name)), Doubt::Sheet) }
    };
    let rivals: Vec<Alternative> = read[1..].iter().filter(is_rival).take(MAX_SHEETS_OFFERED).map(offer).collect();
    if !rivals.is_empty() {
        let (name, top) = read.iter().find(|(name, _)| *name == first && !is_front_matter(name)).unwrap_or(&read[0]);
        let mut all = preview::offer(&top.best, "Every sheet, each as a category".into(), Doubt::Sheet);
        all.query = Options { sheet: Some(ALL_SHEETS.into()), ..options.clone() }.query();
        all.sample.iter_mut().for_each(|phrase| _ = phrase.category.get_or_insert_with(|| excerpt(name, 100)));
        reading.alternatives.push(all);
        reading.alternatives.extend(rivals);
        reading.ask(Doubt::Sheet);
    }
    read.truncate(1);
}
