//! From bytes to text, whatever the encoding and the line endings.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;

/// The name of an encoding that was asked for is not one that we know.
#[derive(Debug, thiserror::Error)]
#[error("That encoding is unknown. Use a name such as utf-8, utf-16le or windows-1252.")]
pub struct UnknownEncoding;

/// The encodings that the browser offers, each with whom it is for. The API takes any WHATWG label.
pub const ENCODINGS: [(&str, &str); 20] = [
    ("UTF-8", "Unicode"),
    ("UTF-16LE", "Unicode"),
    ("UTF-16BE", "Unicode"),
    ("windows-1252", "Western European"),
    ("macintosh", "Western European, old Mac"),
    ("windows-1250", "Central European"),
    ("ISO-8859-2", "Central European"),
    ("windows-1251", "Cyrillic"),
    ("KOI8-U", "Cyrillic"),
    ("IBM866", "Cyrillic, DOS"),
    ("windows-1253", "Greek"),
    ("windows-1254", "Turkish"),
    ("windows-1255", "Hebrew"),
    ("windows-1256", "Arabic"),
    ("windows-1257", "Baltic"),
    ("windows-874", "Thai"),
    ("Shift_JIS", "Japanese"),
    ("GBK", "Simplified Chinese"),
    ("Big5", "Traditional Chinese"),
    ("EUC-KR", "Korean"),
];

const LINE_ENDINGS: [char; 6] = ['\r', '\u{b}', '\u{c}', '\u{85}', '\u{2028}', '\u{2029}'];
/// DOS ended a text file with Ctrl-Z.
const DOS_END_OF_FILE: char = '\u{1a}';

/// What a file's owner has said about it.
#[derive(Clone, Copy, Default)]
pub struct DecodeHints<'a> {
    /// The name of its encoding. A byte order mark overrules it.
    pub encoding: Option<&'a str>,
    /// The ISO 639 code of its language, in lower case.
    pub language: Option<&'static str>,
}

pub struct Decoded {
    /// The text, with `\n` for every line ending. It is `None` if it holds a NUL character, as binary files and
    /// UTF-16 with no byte order mark do. If the encoding was named, NULs may pad the ends of lines.
    pub text: Option<String>,
    /// The name of the encoding that the file was read in.
    pub encoding: &'static str,
    /// Whether the file was taken to be in one of the older encodings, which cannot be told apart for certain.
    pub is_guess: bool,
}

/// Reads a file as text. It fails only if the encoding that was named is unknown.
pub fn decode(file: &[u8], clues: DecodeHints) -> Result<Decoded, UnknownEncoding> {
    let assumed = match clues.encoding {
        Some(label) => named(label)?,
        None => guess(file, clues.language),
    };
    let (text, encoding, _) = assumed.decode(file);
    let is_named = clues.encoding.is_some();
    let text = with_plain_line_endings(&text);
    let holds_nul = if is_named {
        text.lines().any(|line| line.trim_end_matches('\0').contains('\0'))
    } else {
        text.contains('\0')
    };
    let is_unicode = encoding.name().starts_with("UTF");
    Ok(Decoded {
        text: if holds_nul { None } else { Some(text) },
        encoding: encoding.name(),
        is_guess: !is_named && !is_unicode,
    })
}

/// Takes Python's spellings too, such as `utf_16_le` and `latin-1`.
fn named(label: &str) -> Result<&'static Encoding, UnknownEncoding> {
    let label = label.to_lowercase().replace('_', "-").replace("latin-", "latin").replace("utf-16-", "utf-16");
    Encoding::for_label_no_replacement(label.as_bytes()).ok_or(UnknownEncoding)
}

fn guess(file: &[u8], language: Option<&str>) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(file, true);
    let domain = language.map(top_level_domain);
    detector.guess(domain.map(str::as_bytes), Utf8Detection::Allow)
}

/// The detector takes its hint as a country's top-level domain, which for most languages is the language's code.
fn top_level_domain(language: &str) -> &str {
    match language {
        "ar" => "eg",
        "cs" => "cz",
        "da" => "dk",
        "el" => "gr",
        "en" => "uk",
        "et" => "ee",
        "fa" => "ir",
        "he" => "il",
        "ja" => "jp",
        "ko" => "kr",
        "sl" => "si",
        "sr" => "rs",
        "sv" => "se",
        "uk" => "ua",
        "vi" => "vn",
        "zh" => "cn",
        other => other,
    }
}

fn with_plain_line_endings(text: &str) -> String {
    let text = text.trim_end_matches(DOS_END_OF_FILE);
    let lines = text.split("\r\n").flat_map(|part| part.split(LINE_ENDINGS));
    let mut plain = String::with_capacity(text.len());
    for (index, line) in lines.enumerate() {
        if index > 0 {
            plain.push('\n');
        }
        plain.push_str(line);
    }
    plain
}
