//! The TOML parser's complaints, in an author's words.

/// Part of the parser's message, and what to say instead. The first that fits is used.
const ADVICE: [(&str, &str); 17] = [
    ("duplicate key", "This name is used twice. Rename one, or remove it."),
    ("multi-line", "A text that begins with three quotes is never closed. End it with `\"\"\"`."),
    ("escape", "A backslash in quotes has a meaning of its own. To show one, write `\\\\`."),
    ("must be quoted", "Words need quotes around them, as in `\"hall\"`. Use straight quotes, not curly ones."),
    ("opening quote", "A quote is missing at the start. Use straight quotes, not curly ones."),
    ("string", "The quotes are not closed on this line. Close them, or put `\"\"\"` around a text of several lines."),
    ("missing comma between array", "A comma is missing between two entries of a list, or its `]` is."),
    ("missing comma", "A comma is missing between two entries, or a `}` is."),
    ("extra comma", "There is a comma too many."),
    ("unclosed array table", "The heading is not closed. End it with `]]`."),
    ("unclosed array", "A list is not closed. End it with `]`."),
    ("unclosed inline", "A `{` is not closed. End it with `}`."),
    ("unclosed table", "The heading is not closed. End it with `]`, and write `_` for any space in a name."),
    ("no value", "This line is not `name = \"value\"`. Add the `=`, put `_` for spaces, or begin a comment with `#`."),
    ("key or value", "There is more after the value. For quotes within a text, use “curly ones” or `\\\"`."),
    ("unquoted key", "A name with spaces, commas or accents needs quotes around it."),
    ("extend", "This was already given in full higher up. Put all of it in one place."),
];

/// What to tell the author about a line that is not TOML.
pub fn explain(message: &str, line: &str) -> &'static str {
    if line.trim_end().ends_with('=') {
        return "There is nothing after the `=`. Add a value, such as `\"hall\"`.";
    }
    if line.split(['"', '\'']).next().is_some_and(|bare| bare.contains('\u{a0}')) {
        return "This line has a no-break space, as pasted text often does. Type its spaces again.";
    }
    let advice = ADVICE.iter().find(|(part, _)| message.contains(part));
    advice.map_or("This line cannot be read. Write `name = \"value\"`, or a `[heading]`.", |(_, advice)| advice)
}

/// Whether what follows such a fault may be lost or misplaced, so that names would seem to be missing.
pub fn spoils_the_rest(message: &str) -> bool {
    ["multi-line", "unclosed", "missing comma", "recurs"].iter().any(|part| message.contains(part))
}
