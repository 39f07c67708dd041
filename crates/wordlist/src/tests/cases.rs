//! The cases in `fixtures/cases.txt`, as they stand and as they would be saved in other ways.

use super::{read, summary};

#[derive(Default)]
struct Case {
    name: &'static str,
    file: String,
    query: &'static str,
    phrases: &'static str,
    alternative: Option<&'static str>,
    named: Vec<&'static str>,
}

fn cases() -> impl Iterator<Item = Case> {
    include_str!("../../fixtures/cases.txt").split("\n== ").skip(1).map(|text| {
        let mut lines = text.trim_end().lines();
        let mut case = Case { name: lines.next().unwrap(), ..Case::default() };
        for line in lines {
            match line.split_at_checked(3) {
                Some(("=> ", phrases)) => case.phrases = phrases,
                Some(("or ", phrases)) => case.alternative = Some(phrases),
                Some(("!! ", named)) => case.named.push(named),
                Some(("?? ", query)) => case.query = query,
                _ => case.file += &format!("{}\n", line.replace('→', "\t").replace('␣', " ")),
            }
        }
        case
    })
}

fn assert_none(faults: impl Iterator<Item = String>) {
    let faults: Vec<String> = faults.collect();
    assert!(faults.is_empty(), "\n{}", faults.join("\n"));
}

#[test]
fn each_case_gives_its_phrases_offers_its_alternative_and_names_what_it_drops() {
    assert_none(cases().filter_map(|Case { name, file, query, phrases, alternative, named }| {
        if summary(&file, query) != phrases {
            return Some(format!("{name}: {}", summary(&file, query)));
        }
        let reading = read(&file, query).unwrap().reading;
        let offered: Vec<String> = reading.alternatives.iter().map(|other| summary(&file, &other.query)).collect();
        let is_offered = alternative
            .is_none_or(|wanted| offered.iter().any(|it| it == wanted) || wanted == "none" && offered.is_empty());
        let is_all_named = named.iter().all(|wanted| reading.notes.iter().any(|note| note.contains(wanted)));
        (!is_offered || !is_all_named).then(|| format!("{name}: offers {offered:?}, notes {:?}", reading.notes))
    }));
}

#[test]
fn each_alternatives_query_gives_the_phrases_that_it_shows() {
    assert_none(cases().flat_map(|case| {
        read(&case.file, case.query).unwrap().reading.alternatives.into_iter().filter_map(move |other| {
            let first = read(&case.file, &other.query).ok().map(|import| import.phrases[0].clone());
            (!other.sample.iter().any(|shown| Some(shown) == first.as_ref()))
                .then(|| format!("{}: {other:?} gives {first:?}", case.name))
        })
    }));
}

#[test]
fn a_case_reads_the_same_however_it_is_saved() {
    type Respelling = fn(&str) -> Vec<u8>;
    let respellings: [(&str, Respelling); 6] = [
        ("spaces that do not break", |file| file.replace(' ', "\u{a0}").into()),
        ("Notepad", |file| format!("\u{feff}{}", file.replace('\n', "\r\n")).into()),
        ("an old Mac", |file| file.replace('\n', "\r").into()),
        ("UTF-16", |file| format!("\u{feff}{file}").encode_utf16().flat_map(u16::to_le_bytes).collect()),
        ("no last line break", |file| file.trim_end_matches('\n').into()),
        ("blank lines around it", |file| format!("\n\n{file}\n \n").into()),
    ];
    assert_none(cases().flat_map(|case| {
        let is_text = !case.name.contains("JSON");
        respellings.into_iter().skip(usize::from(!is_text)).filter_map(move |(way, respell)| {
            let phrases = summary(respell(&case.file), case.query);
            (phrases != case.phrases).then(|| format!("{}, with {way}: {phrases}", case.name))
        })
    }));
}

#[test]
fn a_table_reads_the_same_with_any_separator_header_title_and_empty_rows() {
    let tops = ["", "Year 4 spellings\n", "Year 4 spellings~\n~\n", "Animals\nMade on Monday\n\n"];
    let headers = ["word~hint\n", "WORD~HINT\n", "Spelling word~Meaning\n", "German~English\n", ""];
    let body = [
        "owl~hoots at night\nred fox~is sly\nhare~runs fast\n",
        "owl~hoots at night\n~\nred fox~is sly\n\nhare~runs fast\n",
    ];
    let files = tops
        .iter()
        .flat_map(|top| headers.iter().flat_map(move |header| body.map(|body| format!("{top}{header}{body}"))));
    assert_none(files.flat_map(|file| [",", ";", "\t", "|"].map(|mark| file.replace('~', mark))).filter_map(|file| {
        let phrases = summary(&file, "");
        (phrases != "owl/hoots at night + red fox/is sly + hare/runs fast").then(|| format!("{file:?}: {phrases}"))
    }));
}
