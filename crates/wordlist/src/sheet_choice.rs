//! Which of a workbook's sheets is the list. The others are offered, and named.

use std::rc::Rc;

use parlour_core::budget::Budget;

use crate::containers::{ALL_SHEETS, Sheet, Sheets};
use crate::error::{ErrorKind, ImportError, Result};
use crate::layouts::{self, Cut, Source};
use crate::limits::{too_heavy, unreadable};
use crate::options::{Layout, Options};
use crate::ranking::{self, Choice, NEARLY, Scored};
use crate::report::{Reading, excerpt, some_of};
use crate::table::Table;

/// How the name of a sheet that is about the list begins.
const FRONT_MATTER: [&str; 9] =
    ["readme", "read me", "instruction", "about", "info", "cover", "notes", "help", "intro"];
const MAX_NOTES: usize = 30;

/// The best reading of a workbook.
pub fn choose(sheets: Sheets, options: &Options, budget: &Budget) -> Result<Choice> {
    let filled = sheets.wanted.filter(|sheet| !sheet.table.as_ref().is_ok_and(|table| table.len() == 0));
    let read = filled.map(|Sheet { name, table }| {
        let options = Options { sheet: Some(name.clone()), ..options.clone() };
        let choice = table.and_then(|table| match Source::of_column(&table, budget)? {
            Some(source) => ranking::choose_for_source(source, &options, budget),
            None => ranking::choose(layouts::cut_sheet(table, &options), &options, budget),
        });
        (name, choice)
    });
    let (mut choice, read) = match options.sheet.as_deref() {
        Some(ALL_SHEETS) => all_as_categories(read, options, budget)?,
        _ => likeliest(read, options)?,
    };
    budget.check().map_err(too_heavy)?;
    let unread = some_of(sheets.names.iter().filter(|name| !read.contains(name)).map(|name| quoted(name)));
    let read = some_of(read.iter().map(|name| quoted(name))).unwrap_or_default();
    choice.notes.extend(unread.map(|unread| format!("Of the sheets, only {read} gave phrases. Left out: {unread}.")));
    Ok(choice)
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

fn likeliest(
    sheets: impl Iterator<Item = (String, Result<Choice>)>,
    options: &Options,
) -> Result<(Choice, Vec<String>)> {
    let (mut best, mut others, mut refusal) = (None::<(f64, String, Choice)>, Vec::new(), None);
    for (name, choice) in sheets {
        match choice {
            Ok(choice) => {
                let merit = merit(&name, &choice.scored, best.is_none());
                let mut sheet = Some((merit, name, choice));
                if best.as_ref().is_none_or(|(highest, ..)| merit > *highest) {
                    std::mem::swap(&mut best, &mut sheet);
                }
                others.extend(sheet.map(|(merit, name, choice)| (merit, name, choice.scored)));
            }
            // Were the first sheet passed over for being too large, a lesser one would be saved in its place.
            Err(failure) if best.is_none() && failure.kind == ErrorKind::TooLarge => return Err(failure),
            Err(failure) => refusal = refusal.or(Some(failure)),
        }
    }
    let (highest, name, mut choice) = best.ok_or_else(|| refusal.unwrap_or_else(no_phrases))?;
    others.retain(|(merit, ..)| *merit >= NEARLY * highest && *merit > 0.0);
    if !others.is_empty() {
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
    let factors = [(!is_first, 0.85), (best.playable < 2, 0.5), (is_front_matter(name), 0.6)];
    best.quality * factors.iter().filter(|(applies, _)| *applies).map(|(_, factor)| factor).product::<f64>()
}

fn all_as_categories(
    sheets: impl Iterator<Item = (String, Result<Choice>)>,
    options: &Options,
    budget: &Budget,
) -> Result<(Choice, Vec<String>)> {
    let (mut table, mut read, mut notes) = (Table::default(), Vec::new(), Vec::new());
    for (name, choice) in sheets.filter(|(name, _)| !is_front_matter(name)) {
        let choice = match choice {
            Err(failure) if failure.kind != ErrorKind::TooLarge => continue,
            choice => choice?,
        };
        let mut reading = Reading::default();
        let (best, category) = (choice.report(&mut reading), excerpt(&name, 100));
        for found in best.entries() {
            table.push(
                found.line,
                [found.text, found.hint, if found.category.is_empty() { &category } else { found.category }],
            )?;
        }
        budget.make_sure_of(3 * table.bytes() + best.bytes()).map_err(too_heavy)?;
        notes.extend(reading.notes.into_iter().map(|note| format!("{}: {note}", quoted(&name))));
        read.push(name);
    }
    if notes.len() > MAX_NOTES {
        let more = notes.split_off(MAX_NOTES).len();
        notes.push(format!("There are {more} more notes. Choose one sheet to see all of its own."));
    }
    let cut = Cut { notes, ..Cut::listed(Layout::Columns, table, 1.0, None) };
    let settled = Options { headings: Some(false), ..options.clone() };
    Ok((ranking::choose([Ok(Rc::new(cut))].into_iter(), &settled, budget)?, read))
}
