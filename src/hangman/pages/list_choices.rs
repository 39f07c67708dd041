//! The choices that an owner has made about how to read a list. They travel in the form, so that each can be undone.

use indexmap::IndexMap;
use parlour_wordlist::{LAYOUTS, Options};

use super::list_controls::{COLUMN_USES, ROW_ROLES, SETTINGS};
use crate::base::failure::{Failure, Result};
use crate::web::extract::from_pairs;
use crate::web::forms::Form;

/// Older choices are forgotten, though they stay in force.
const MAX_CHOICES: usize = 20;

type Fields = IndexMap<String, String>;

pub struct Choice {
    pub label: String,
    /// All of the options, as they stood after this choice.
    query: String,
}

impl Choice {
    /// Reads what [`Self::as_field`] writes.
    fn parse(field: &str) -> Option<Self> {
        let (query, label) = field.split_once(' ')?;
        Some(Self { label: label.to_owned(), query: query.to_owned() })
    }

    /// Its query, which has no spaces, and then its label.
    pub fn as_field(&self) -> String {
        format!("{} {}", self.query, self.label)
    }
}

#[derive(Default)]
pub struct Choices {
    pub made: Vec<Choice>,
}

impl Choices {
    pub fn made_before(form: &Form) -> Self {
        Self { made: form.texts("choice").filter_map(Choice::parse).collect() }
    }

    pub fn options(&self) -> Options {
        self.made.last().and_then(|last| from_pairs(last.query.as_bytes()).ok()).unwrap_or_default()
    }

    /// Takes in the button that was pressed, or else the fields that were changed, and says whether there were any.
    pub fn update(&mut self, form: &Form) -> Result<bool> {
        let chosen = match form.text("action") {
            "undo" => return Ok(self.made.pop().is_some()),
            "restart" => return Ok(!std::mem::take(&mut self.made).is_empty()),
            _ if form.has("alternative") => Choice::parse(form.text("alternative")),
            _ => self.changes_in(form)?,
        };
        let Some(chosen) = chosen else { return Ok(false) };
        from_pairs::<Options>(chosen.query.as_bytes())?;
        self.made.push(chosen);
        self.made.drain(..self.made.len().saturating_sub(MAX_CHOICES));
        Ok(true)
    }

    fn changes_in(&self, form: &Form) -> Result<Option<Choice>> {
        let shown = fields_of(form.text("shown"));
        let mut changed = Fields::new();
        for name in SETTINGS.iter().map(|(name, _)| *name).chain(shown.keys().map(String::as_str)) {
            let before = shown.get(name).map_or("", String::as_str);
            if form.texts(name).next().is_some_and(|sent| sent != before) {
                changed.insert(name.to_owned(), form.text(name).to_owned());
            }
        }
        if changed.is_empty() {
            return Ok(None);
        }
        let mut options = fields_of(&self.options().query());
        let recuts = ["sheet", "layout", "separator", "row_separator"].iter().any(|name| changed.contains_key(*name));
        if recuts {
            // The table will be another, so what was said of its rows and columns no longer holds.
            let is_kept = |name: &str| ["language", "encoding", "drop_endings", "sheet"].contains(&name);
            options.retain(|name, _| is_kept(name));
            changed.retain(|name, _| SETTINGS.iter().any(|(setting, _)| setting == name));
            if !changed.contains_key("sheet") && shown.contains_key("sheet") {
                options.insert("sheet".into(), shown["sheet"].clone());
            }
        } else if changed.keys().any(|name| number_in(name, "column_").or(number_in(name, "row_")).is_some()) {
            // These choices are about the table that was shown, so it must be cut the same way again.
            options = fields_of(form.text("table"));
            choose_columns(&mut options, &shown, &changed)?;
            choose_rows(&mut options, &changed);
        }
        options.extend(SETTINGS.iter().filter_map(|&(name, _)| Some((name.to_owned(), changed.get(name)?.clone()))));
        options.retain(|_, value| !value.is_empty());
        let query = form_urlencoded::Serializer::new(String::new()).extend_pairs(&options).finish();
        let labels: Vec<String> = changed.iter().map(|(name, value)| describe(name, value)).collect();
        Ok(Some(Choice { label: labels.join(". "), query }))
    }
}

fn fields_of(query: &str) -> Fields {
    form_urlencoded::parse(query.as_bytes()).into_owned().collect()
}

/// The number in the name of a column's or a row's field.
fn number_in(name: &str, prefix: &str) -> Option<usize> {
    name.strip_prefix(prefix)?.parse().ok()
}

/// Each use has one column. A column that is given another's use hands its own over, so one change can swap two.
fn choose_columns(options: &mut Fields, shown: &Fields, changed: &Fields) -> Result<()> {
    let column_of = |(name, usage): (&String, &String)| Some((number_in(name, "column_")?, usage.clone()));
    let mut uses: IndexMap<usize, String> = shown.iter().filter_map(column_of).collect();
    let changes: Vec<(usize, String)> = changed.iter().filter_map(column_of).collect();
    if changes.is_empty() {
        return Ok(());
    }
    for (column, usage) in changes {
        let old_usage = uses.get(&column).cloned().unwrap_or_default();
        if let Some(other) = uses.values_mut().find(|other| **other == usage && usage != "left_out") {
            *other = old_usage;
        }
        uses.insert(column, usage);
    }
    for (usage, _) in &COLUMN_USES[..3] {
        let column = uses.iter().find(|(_, chosen)| chosen == usage).map_or(0, |(&column, _)| column);
        options.insert(format!("{usage}_column"), column.to_string());
    }
    if options["phrase_column"] == "0" {
        return Err(Failure::invalid("One column must have the words. Choose “Word” above it first."));
    }
    Ok(())
}

fn choose_rows(options: &mut Fields, changed: &Fields) {
    let earlier = options.get("rows").cloned().unwrap_or_default();
    let mut roles: IndexMap<String, &str> =
        earlier.split(',').filter_map(|row| row.split_once(':')).map(|(row, role)| (row.to_owned(), role)).collect();
    for (name, role) in changed {
        let Some(row) = number_in(name, "row_") else { continue };
        // Only one row names the columns.
        roles.retain(|_, other| *other != "header" || role != "header");
        roles.insert(row.to_string(), role);
    }
    let rows: Vec<String> = roles.iter().map(|(row, role)| format!("{row}:{role}")).collect();
    options.insert("rows".into(), rows.join(","));
}

/// A changed field in the page's own words, such as `Column 2: Hint`.
fn describe(name: &str, value: &str) -> String {
    let label_in = |known: &[(&str, &'static str)], key: &str| known.iter().find(|(it, _)| *it == key).map(|it| it.1);
    if let Some(column) = number_in(name, "column_") {
        return format!("Column {column}: {}", label_in(&COLUMN_USES, value).unwrap_or(value));
    }
    if let Some(row) = number_in(name, "row_") {
        return format!("Row {row}: {}", label_in(&ROW_ROLES, value).unwrap_or(value));
    }
    let value = match name {
        _ if value.is_empty() => "Work it out",
        "layout" => label_in(&LAYOUTS, value).unwrap_or(value),
        "language" => parlour_hangman::Language::find(value).map_or(value, |language| language.name()),
        _ => value,
    };
    format!("{}: {value}", label_in(&SETTINGS, name).unwrap_or(name))
}
