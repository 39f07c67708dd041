//! The fields with which an owner says how to read a list. Each shows how it has been read so far.

use parlour_core::encoding::ENCODINGS;
use parlour_hangman::Language;
use parlour_wordlist::{ALL_SHEETS, LAYOUTS, Options, Reading, RowRole};

use crate::hangman::lists::Preview;

/// What a column can be used for, in the order of [`Options`]' columns, and what the page calls that.
pub const COLUMN_USES: [(&str, &str); 4] =
    [("phrase", "Word"), ("hint", "Hint"), ("category", "Category"), ("left_out", "Leave out")];
/// What a row can be, in the order of [`RowRole`], and what the page calls that.
pub const ROW_ROLES: [(&str, &str); 6] = [
    ("phrase", "Word"),
    ("header", "Header"),
    ("heading", "Heading"),
    ("title", "Title"),
    ("left_out", "Leave out"),
    ("end", "Stop here"),
];
pub const SETTINGS: [(&str, &str); 6] = [
    ("language", "Language"),
    ("encoding", "Encoding"),
    ("sheet", "Sheet"),
    ("layout", "Layout"),
    ("separator", "Between a word and its hint"),
    ("row_separator", "Between rows"),
];

pub struct Control {
    pub name: String,
    pub label: String,
    pub value: String,
    /// The value and the label of each thing to choose. A field that is typed in has none.
    pub options: Vec<(String, String)>,
}

pub struct TableRow {
    pub role: Control,
    pub cells: Vec<String>,
}

#[derive(Default)]
pub struct Controls {
    /// The language and the encoding.
    pub letters: Vec<Control>,
    pub settings: Vec<Control>,
    pub columns: Vec<Control>,
    pub rows: Vec<TableRow>,
}

impl Controls {
    /// Without a preview, the file was refused, and the settings show what was `asked` for.
    pub fn of(preview: Option<&Preview>, asked: &Options, has_file: bool) -> Self {
        let reading = preview.map(|preview| &preview.reading);
        let options = reading.map_or(asked, |reading| &reading.options);
        let mut controls = reading.map(table).unwrap_or_default();

        let language = preview.map(|preview| preview.language).or(asked.language);
        let languages = Language::all().iter().map(|language| (language.code().into(), language.name().into()));
        controls.letters.push(setting(0, language.map(Language::code), languages));
        if has_file && reading.is_none_or(|reading| reading.encoding.is_some()) {
            let encoding = reading.and_then(|reading| reading.encoding).or(asked.encoding.as_deref());
            let encodings = ENCODINGS.map(|(name, users)| (name.into(), format!("{users} ({name})")));
            controls.letters.push(setting(1, encoding, encodings));
        }
        if let Some(reading) = reading.filter(|reading| reading.sheets.len() > 1) {
            let all = (ALL_SHEETS.into(), "All, each as a category".into());
            let sheets = reading.sheets.iter().map(|sheet| (sheet.clone(), sheet.clone()));
            controls.settings.push(setting(2, options.sheet.as_deref(), sheets.chain([all])));
        }
        let layout = options.layout.map(|layout| LAYOUTS[layout as usize].0);
        controls.settings.push(setting(3, layout, LAYOUTS.map(|(name, what)| (name.into(), what.into()))));
        for (index, separator) in [(4, &options.separator), (5, &options.row_separator)] {
            let separator = separator.clone().map(String::from);
            controls.settings.push(Control { options: Vec::new(), ..setting(index, separator.as_deref(), []) });
        }
        controls
    }

    /// Every field with its value, as a query. The next form is compared with this to see what was changed.
    pub fn shown(&self) -> String {
        let roles = self.rows.iter().map(|row| &row.role);
        let all = self.letters.iter().chain(&self.settings).chain(&self.columns).chain(roles);
        let pairs = all.map(|control| (&control.name, &control.value));
        form_urlencoded::Serializer::new(String::new()).extend_pairs(pairs).finish()
    }
}

fn setting(index: usize, value: Option<&str>, known: impl IntoIterator<Item = (String, String)>) -> Control {
    let (name, label) = SETTINGS[index];
    let value = value.unwrap_or_default().to_owned();
    let mut options = vec![(String::new(), "Work it out".to_owned())];
    options.extend(known);
    if options.iter().all(|(known, _)| *known != value) {
        options.push((value.clone(), value.clone()));
    }
    Control { name: name.into(), label: label.into(), value, options }
}

/// The file's first rows, without the columns that are empty in all of them.
fn table(reading: &Reading) -> Controls {
    let used = [reading.phrase_column, reading.hint_column, reading.category_column];
    let is_filled = |&index: &usize| reading.table.iter().any(|row| row.get(index).is_some_and(|it| !it.is_empty()));
    let shown: Vec<usize> = (0..reading.columns.len()).filter(is_filled).collect();
    let column = |&index: &usize| Control {
        name: format!("column_{}", index + 1),
        label: format!("Column {}", index + 1),
        value: COLUMN_USES[used.iter().position(|&it| it == Some(index + 1)).unwrap_or(used.len())].0.into(),
        options: COLUMN_USES.map(|(value, label)| (value.into(), label.into())).into(),
    };
    let row = |(index, (cells, &role)): (usize, (&Vec<String>, &RowRole))| TableRow {
        role: Control {
            name: format!("row_{}", index + 1),
            label: format!("Row {}", index + 1),
            value: ROW_ROLES[role as usize].0.into(),
            options: ROW_ROLES.map(|(value, label)| (value.into(), label.into())).into(),
        },
        cells: shown.iter().map(|&column| cells.get(column).cloned().unwrap_or_default()).collect(),
    };
    let rows = reading.table.iter().zip(&reading.table_roles).enumerate().map(row).collect();
    Controls { columns: shown.iter().map(column).collect(), rows, ..Controls::default() }
}
