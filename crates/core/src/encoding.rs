//! From bytes to text, whatever the encoding and the line endings.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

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

/// How much of a file is looked at to guess its encoding.
const SAMPLE: usize = 1 << 16;
const LINE_ENDINGS: [char; 6] = ['\r', '\u{b}', '\u{c}', '\u{85}', '\u{2028}', '\u{2029}'];

/// What a file's owner has said about it.
#[derive(Clone, Copy, Default)]
pub struct Clues<'a> {
    /// The name of its encoding.
    pub encoding: Option<&'a str>,
    /// The code of its language.
    pub language: Option<&'static str>,
}

/// A file as text.
pub struct Decoded {
    /// The text, with `\n` for every line ending, or `None` if the file is not text.
    pub text: Option<String>,
    /// The name of the encoding that it was read in.
    pub encoding: &'static str,
    /// Whether that is one of the older encodings, which cannot be told apart for certain.
    pub is_guess: bool,
}

/// Reads a file. It fails only if the encoding that was named is unknown.
pub fn decode(file: &[u8], clues: Clues) -> Result<Decoded, UnknownEncoding> {
    let (text, encoding) = match (clues.encoding, utf_32(file)) {
        (None, Some(text)) => (text.into(), "UTF-32"),
        (label, _) => {
            let encoding = label.map_or_else(|| Ok(detect(file, clues.language)), named)?;
            (encoding.decode_with_bom_removal(file).0, encoding.name())
        }
    };
    // DOS ended a file with Ctrl-Z, and some programs pad one with zeros.
    let text = text.trim_end_matches(['\0', '\u{1a}']);
    let is_guess = clues.encoding.is_none() && !encoding.starts_with("UTF");
    Ok(Decoded { text: (!is_noise(text)).then(|| with_plain_line_endings(text)), encoding, is_guess })
}

fn with_plain_line_endings(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    for (index, line) in text.split("\r\n").flat_map(|part| part.split(LINE_ENDINGS)).enumerate() {
        plain.extend((index > 0).then_some('\n'));
        plain.push_str(line);
    }
    plain
}

fn named(label: &str) -> Result<&'static Encoding, UnknownEncoding> {
    let label = label.to_lowercase().replace('_', "-").replace("latin-", "latin").replace("utf-16-", "utf-16");
    Encoding::for_label_no_replacement(label.as_bytes()).ok_or(UnknownEncoding)
}

fn detect(file: &[u8], language: Option<&'static str>) -> &'static Encoding {
    if let Some((marked, _)) = Encoding::for_bom(file) {
        return marked;
    }
    // This comes first because UTF-16 in Latin or Cyrillic letters is also valid UTF-8.
    if let Some(wide) = unmarked_utf_16(&file[..file.len().min(SAMPLE)]) {
        return wide;
    }
    if is_mostly_utf_8(file) {
        return UTF_8;
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    let first_accent = file.iter().position(|byte| !byte.is_ascii()).unwrap_or(0).saturating_sub(16);
    let sample = &file[first_accent..file.len().min(first_accent + SAMPLE)];
    detector.feed(sample, file.len() <= first_accent + SAMPLE);
    detector.guess(language.map(|language| country(language).as_bytes()), Utf8Detection::Deny)
}

/// The detector takes its hint as a top-level domain.
fn country(language: &'static str) -> &'static str {
    const DOMAINS: &str =
        "en:uk cs:cz da:dk el:gr et:ee he:il ja:jp ko:kr sl:si sr:rs sv:se uk:ua vi:vn zh:cn ar:eg fa:ir";
    let domain = DOMAINS.split(' ').find_map(|pair| pair.strip_prefix(language)?.strip_prefix(':'));
    domain.unwrap_or(language)
}

/// A few stray bytes spoil their own lines, which are then skipped by number, and not the whole file.
fn is_mostly_utf_8(file: &[u8]) -> bool {
    let (mut accented, mut broken) = (0, 0);
    for chunk in file.utf8_chunks() {
        accented += chunk.valid().chars().filter(|c| !c.is_ascii()).count();
        broken += usize::from(!chunk.invalid().is_empty());
    }
    broken == 0 || accented >= 2 * broken
}

/// In UTF-16 every line ending and space, and every letter of most alphabets, has a byte that text never holds.
fn unmarked_utf_16(sample: &[u8]) -> Option<&'static Encoding> {
    let padding = sample.iter().rev().take_while(|&&byte| byte == 0 || byte == 0x1a).count();
    let body = &sample[..sample.len() - padding];
    let controls = body.iter().filter(|&&byte| byte < b' ' && !b"\t\n\r\x0c".contains(&byte)).count();
    if controls == 0 || controls * 25 < body.len() {
        return None;
    }
    // The high bytes say which script it is, so they vary less than the low ones.
    let sameness = |offset: usize| {
        let mut counts = [0_usize; 256];
        sample.iter().skip(offset).step_by(2).for_each(|&byte| counts[usize::from(byte)] += 1);
        (counts.iter().map(|count| count * count).sum::<usize>(), counts[0])
    };
    let breaks = |ending: [u8; 2]| sample.chunks(2).filter(|&unit| unit == ending).count();
    let (little, big) = ((breaks([b'\n', 0]), sameness(1)), (breaks([0, b'\n']), sameness(0)));
    let encoding = if little >= big { UTF_16LE } else { UTF_16BE };
    // Any bytes at all read as mostly Chinese, so ask for the breaks or the one script that a real list has.
    let (lines, (same, _)) = little.max(big);
    let units = sample.len() / 2;
    let is_one_script = same * if controls > 1 { 8 } else { 2 } > units * units;
    (controls > 1 && lines * 250 > units || is_one_script).then_some(encoding)
}

fn utf_32(file: &[u8]) -> Option<String> {
    let number = match file.get(..4)? {
        [0xff, 0xfe, 0, 0] => u32::from_le_bytes,
        [0, 0, 0xfe, 0xff] => u32::from_be_bytes,
        _ => return None,
    };
    let units = file[4..].as_chunks().0.iter();
    Some(units.map(|&unit| char::from_u32(number(unit)).unwrap_or(char::REPLACEMENT_CHARACTER)).collect())
}

fn is_noise(text: &str) -> bool {
    let is_odd = |c: &char| c.is_control() && !c.is_whitespace() || matches!(c, '\u{e000}'..='\u{f8ff}');
    let sample = || text.chars().take(SAMPLE);
    let odd = sample().filter(is_odd).count();
    odd > 2 && odd * 25 > sample().count()
}
