//! The cases in `fixtures/cases.txt`, as they stand and as they would be saved in other ways.

use super::{read, summary};

#[derive(Default)]
struct Case {
    name: &'static str,
    file: String,
    query: &'static str,
    phrases: &'static str,
    alternative: Option<&'static str>,
    /// How the question begins, or `nothing` if the reading must be certain.
    question: Option<&'static str>,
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
                Some(("?! ", question)) => case.question = Some(question),
                Some(("!! ", named)) => case.named.push(named),
                Some(("?? ", query)) => case.query = query,
                _ => case.file += &format!("{}\n", line.replace('→', "\t").replace('␣', " ")),
            }
        }
        case
    })
}

fn assert_none(faults: &[String]) {
    assert!(faults.is_empty(), "\n{}", faults.join("\n"));
}

#[test]
fn each_case_gives_its_phrases_asks_its_question_offers_its_alternative_and_names_what_it_drops() {
    let mut faults = Vec::new();
    for Case { name, file, query, phrases, alternative, question, named } in cases() {
        let given = summary(&file, query);
        if given != phrases {
            faults.push(format!("{name}: {given}"));
            continue;
        }
        let reading = read(&file, query).unwrap().reading;
        let offered: Vec<String> = reading.alternatives.iter().map(|other| summary(&file, &other.query)).collect();
        let is_offered = alternative.is_none_or(|wanted| offered.iter().any(|phrases| phrases == wanted));
        let asked = reading.question.unwrap_or("nothing");
        let is_asked = asked.starts_with(question.unwrap_or_default());
        let is_all_named = named.iter().all(|wanted| reading.notes.iter().any(|note| note.contains(wanted)));
        if !is_offered || !is_asked || !is_all_named {
            faults.push(format!("{name}: asks {asked}, offers {offered:?}, notes {:?}", reading.notes));
        }
    }
    assert_none(&faults);
}

#[test]
fn each_alternatives_query_gives_the_phrases_that_it_shows() {
    let mut faults = Vec::new();
    for case in cases() {
        for other in read(&case.file, case.query).unwrap().reading.alternatives {
            let first = read(&case.file, &other.query).map(|import| import.phrases[0].clone());
            if !first.as_ref().is_ok_and(|first| other.sample.contains(first)) {
                faults.push(format!("{}: {other:?} gives {first:?}", case.name));
            }
        }
    }
    assert_none(&faults);
}

#[test]
fn the_tables_query_gives_the_same_table_and_any_of_its_columns_can_be_the_phrases() {
    for Case { name, file, query, .. } in cases() {
        let first = read(&file, query).unwrap().reading;
        assert_eq!(read(&file, &first.table_query).unwrap().reading.table, first.table, "{name}");
        let last_row = first.table.last().unwrap();
        let chosen = format!("{}&phrase_column={}&hint_column=0", first.table_query, last_row.len());
        match read(&file, &chosen) {
            Ok(import) => assert_eq!(import.reading.table, first.table, "{name}"),
            Err(failure) => assert!(failure.detail.contains("no letter"), "{name}: {failure}"),
        }
    }
}

#[test]
fn a_case_reads_the_same_however_it_is_saved() {
    let mut faults = Vec::new();
    for Case { name, file, query, phrases, .. } in cases() {
        let mut saved: Vec<(&str, Vec<u8>)> = vec![
            ("Notepad", format!("\u{feff}{}", file.replace('\n', "\r\n")).into()),
            ("an old Mac", file.replace('\n', "\r").into()),
            ("UTF-16", format!("\u{feff}{file}").encode_utf16().flat_map(u16::to_le_bytes).collect()),
            ("no last line break", file.trim_end_matches('\n').into()),
            ("blank lines around it", format!("\n\n{file}\n \n").into()),
        ];
        if !name.contains("JSON") {
            saved.push(("spaces that do not break", file.replace(' ', "\u{a0}").into()));
        }
        for (way, bytes) in saved {
            let given = summary(bytes, query);
            if given != phrases {
                faults.push(format!("{name}, with {way}: {given}"));
            }
        }
    }
    assert_none(&faults);
}

#[test]
fn a_table_reads_the_same_with_any_separator_header_title_and_empty_rows() {
    let tops = ["", "Year 4 spellings\n", "Year 4 spellings~\n~\n", "Animals\nMade on Monday\n\n"];
    let headers = ["word~hint\n", "WORD~HINT\n", "Spelling word~Meaning\n", "German~English\n", ""];
    let bodies = [
        "owl~hoots at night\nred fox~is sly\nhare~runs fast\n",
        "owl~hoots at night\n~\nred fox~is sly\n\nhare~runs fast\n",
    ];
    for top in tops {
        for header in headers {
            for body in bodies {
                for separator in [",", ";", "\t", "|"] {
                    let file = format!("{top}{header}{body}").replace('~', separator);
                    assert_eq!(summary(&file, ""), "owl/hoots at night + red fox/is sly + hare/runs fast", "{file:?}");
                }
            }
        }
    }
}

#[test]
fn a_long_csv_with_a_semicolon_in_every_hint_keeps_its_rows() {
    let file: String = (0..80).map(|number| format!("bird {number},it sings;then it flies\n")).collect();
    let phrases = read(file, "").unwrap().phrases;
    assert_eq!(phrases.len(), 80);
    assert_eq!(phrases[79].text, "bird 79");
}

#[test]
fn an_exercise_below_the_rows_that_are_shown_can_be_left_out_with_one_choice() {
    let letters = || ('a'..='l').map(String::from);
    let words: Vec<String> =
        letters().flat_map(|first| letters().map(move |last| format!("{first}ol{last}"))).collect();
    let file = format!("{}\nNow write a sentence with each of these words.\nwww.example.org\n", words.join("\n"));
    for (query, first) in [("", 0), ("rows=1:left_out", 1)] {
        let offered = read(&file, query).unwrap().reading.alternatives;
        let stop = offered.iter().find(|other| other.label.starts_with("Stop before “Now write")).unwrap();
        assert_eq!(summary(&file, &stop.query), words[first..].join(" + "));
        assert_eq!(read(&file, &stop.query).unwrap().reading.question, None);
    }
}
