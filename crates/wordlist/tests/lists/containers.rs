//! Each kind of file.

use super::{archive, docx, notes, open_document, read, refusal, rows, summary, xlsx};

/// Made with the Python library xlwt. Its first sheet is a note, and its last has text that spans several records.
pub const XLS: &[u8] = include_bytes!("../../fixtures/animals.xls");

#[test]
fn a_workbook_is_read_like_a_table_and_one_column_like_a_text() {
    assert_eq!(summary(xlsx(&[("a", "Animals;;Hint,Word;hoots,owl;,fox")]), ""), "owl/hoots + fox");
    assert_eq!(summary(xlsx(&[("a", ",owl - hoots;,fox - is sly")]), ""), "owl/hoots + fox/is sly");
}

#[test]
fn the_list_is_found_on_a_later_sheet_and_the_others_are_named() {
    let file = xlsx(&[("Class", "Made for class 4"), ("Empty", ""), ("Words", "word,hint;owl,hoots;fox,sly")]);
    assert_eq!(summary(&file, ""), "owl/hoots + fox/sly");
    assert!(notes(&file).contains("Left out: “Class”, “Empty”"), "{}", notes(&file));
    assert_eq!(summary(&file, "sheet=Class"), "Made for class 4");
    assert_eq!(summary(&file, "sheet=Lost"), "The sheets of this workbook are: Class, Empty, Words.");
}

#[test]
fn a_sheet_about_the_list_is_passed_over() {
    let file = xlsx(&[("Read me", "Made by class four;Do not sort"), ("Words", "owl;fox;hare")]);
    assert_eq!(summary(&file, ""), "owl + fox + hare");
    assert_eq!(summary(&file, "sheet=*"), "owl//Words + fox//Words + hare//Words");
}

#[test]
fn sheets_that_are_alike_are_offered_singly_and_as_categories() {
    let file = xlsx(&[("Birds", "owl;wren"), ("Fish", "Word,Hint;cod,fried;eel,long")]);
    let offered: Vec<String> =
        read(&file, "").unwrap().reading.alternatives.iter().map(|it| summary(&file, &it.query)).collect();
    assert_eq!(summary(&file, ""), "owl + wren");
    assert_eq!(offered, ["owl//Birds + wren//Birds + cod/fried/Fish + eel/long/Fish", "cod/fried + eel/long"]);
}

#[test]
fn an_old_workbook_is_read() {
    assert_eq!(summary(XLS, ""), "żółw/slow + owl/hoots");
    assert_eq!(read(XLS, "sheet=Many").unwrap().phrases.len(), 600);
}

#[test]
fn an_open_document_spreadsheet_is_read_without_its_comments_its_tracked_changes_and_its_million_empty_rows() {
    let cell = |text: &str| {
        format!("<t:table-cell><o:annotation><x:p>note</x:p></o:annotation><x:p>{text}</x:p></t:table-cell>")
    };
    let filled = rows(
        "Word,Hint;red<x:s/>fox,sly</x:p><x:p>and quick;owl,&#104",
        |row| format!("<t:table-row>{row}</t:table-row>"),
        cell,
    )
    .replace("&#104", "&#104;oots");
    let empty = concat!(
        r#"<t:table-row t:number-rows-repeated="1048000">"#,
        r#"<t:table-cell t:number-columns-repeated="16384"/></t:table-row>"#,
    );
    let changes = "<t:tracked-changes><x:p>wolf</x:p></t:tracked-changes>";
    let file = open_document("spreadsheet", &format!(r#"{changes}<t:table t:name="Words">{filled}{empty}</t:table>"#));
    assert_eq!(read(&file, "").unwrap().reading.table[0], ["Word", "Hint"]);
    assert_eq!(summary(file, ""), "red fox/sly and quick + owl/hoots");
}

#[test]
fn a_documents_paragraphs_lists_and_tables_are_read() {
    let paragraph = |style: &str, text: &str| {
        format!("<w:p><w:pPr>{style}<w:tabs><w:tab/></w:tabs></w:pPr><w:r><w:t>{text}</w:t></w:r></w:p>")
    };
    let heading = paragraph(r#"<w:pStyle w:val="Heading1"/>"#, "Birds");
    let items = [
        paragraph("<w:numPr/>", "owl</w:t><w:del><w:t>s</w:t></w:del><w:t> – hoots"),
        paragraph("<w:numPr/>", "wren – is small"),
    ];
    assert_eq!(summary(docx(&(heading.clone() + &items.concat())), ""), "owl/hoots/Birds + wren/is small/Birds");
    assert_eq!(summary(docx(&paragraph("", "owl</w:t><w:br/><w:t>fox")), ""), "owl + fox");

    let table = rows(
        r#"Word,Clue;owl,"hoo";wren,"#,
        |row| format!("<w:tr>{row}</w:tr>"),
        |text| format!("<w:tc>{}</w:tc>", paragraph("", text)),
    );
    assert_eq!(
        summary(docx(&format!("{heading}<w:tbl>{table}</w:tbl>{}", paragraph("", "Good luck"))), ""),
        r#"owl/"hoo" + wren + Good luck"#
    );
    let odt =
        "<x:h>Birds</x:h><x:list><x:list-item><x:p>owl<x:tab/><x:span>hoots</x:span></x:p></x:list-item></x:list>";
    assert_eq!(summary(open_document("text", odt), ""), "owl/hoots/Birds");
}

#[test]
fn kvtml_gives_its_language_title_and_hints() {
    let file = "<?xml version='1.0'?><kvtml version='2.0'><information><title>Casa</title></information>
        <identifiers><identifier><locale>es</locale></identifier></identifiers><entries>
        <entry id='0'><translation><text>ba&#241;o</text><comment>agua &amp; jabón</comment></translation></entry>
        <entry id='1'><translation><text>mesa</text></translation><translation><text>table</text></translation></entry>
        </entries><lessons><container><entry id='0'/></container></lessons></kvtml>";
    assert_eq!(summary(file, ""), "baño/agua & jabón + mesa/table");
    let import = read(file, "").unwrap();
    assert_eq!(import.alphabet.language().code(), "es");
    assert_eq!(import.reading.title.as_deref(), Some("Casa"));
    assert!(refusal(&file[..file.len() - 20]).detail.contains("damaged or incomplete"));
}

#[test]
fn a_language_that_a_file_names_is_believed_if_its_letters_bear_it_out() {
    for (locale, words, code) in [
        ("en", ["кішка", "їжак"], "uk"),
        ("sr@latin", ["mačka", "pas"], "sh"),
        ("en", ["båt", "älg"], "sv"),
        ("el", ["γάτα", "Sputnik"], "el"),
    ] {
        let entries: String = words.map(|word| format!(r#"<e><o l="{locale}">{word}</o></e>"#)).concat();
        assert_eq!(read(format!("<kvtml>{entries}</kvtml>"), "").unwrap().alphabet.language().code(), code);
    }
    assert!(notes("mañana\nniño\naraña").contains("guessed to be Spanish"));
}

fn word_paragraph(runs: &str) -> String {
    format!("<w:p>{runs}</w:p>")
}

fn word_bold_run(text: &str) -> String {
    format!("<w:r><w:rPr><w:b/></w:rPr><w:t>{text}</w:t></w:r>")
}

fn word_run(text: &str) -> String {
    format!("<w:r><w:t>{text}</w:t></w:r>")
}

#[test]
fn a_word_document_is_found_by_its_relationships_and_its_headings_by_their_level() {
    let link =
        |kind, target| format!(r#"<Relationships><Relationship Type="x/{kind}" Target="{target}"/></Relationships>"#);
    let styles = r#"<w:styles><w:style w:styleId="Otsikko1"><w:pPr><w:outlineLvl w:val="0"/></w:pPr></w:style>
        <w:style w:styleId="Oma"><w:basedOn w:val="Otsikko1"/></w:style></w:styles>"#;
    let heading =
        |style, text| word_paragraph(&format!(r#"<w:pPr><w:pStyle w:val="{style}"/></w:pPr>{}"#, word_run(text)));
    let item = |text| word_paragraph(&word_run(text));
    let body = [heading("Otsikko1", "Linnut"), item("Varis"), heading("Oma", "Puut"), item("Koivu")].concat();
    let file = archive(&[
        ("_rels/.rels", link("officeDocument", "/word/document2.xml")),
        ("word/_rels/document2.xml.rels", link("styles", "styles2.xml")),
        ("word/styles2.xml", styles.into()),
        ("word/document2.xml", format!("<w:body>{body}</w:body>")),
    ]);
    assert_eq!(summary(file, ""), "Varis//Linnut + Koivu//Puut");
}

#[test]
fn a_word_document_gives_the_text_that_its_owner_sees() {
    let owl = word_run("owl");
    let hidden = "<w:r><w:rPr><w:vanish/></w:rPr><w:t> ask Tom</w:t></w:r>";
    let hidden_mark = "<w:pPr><w:rPr><w:vanish/></w:rPr></w:pPr>";
    let arrow = r#"<w:r><w:sym w:font="Wingdings" w:char="F0E0"/></w:r>"#;
    let pi = r#"<w:r><w:sym w:font="Symbol" w:char="F070"/></w:r>"#;
    let emoji =
        r#"<w:r><mc:Choice><x:symEx x:char="1F989"/></mc:Choice><mc:Fallback><w:t>🦉</w:t></mc:Fallback></w:r>"#;
    let text_box = format!("<w:r><w:txbxContent>{}</w:txbxContent></w:r>", word_paragraph(&word_run("wren")));
    for (runs, phrases) in [
        (format!("{owl}{hidden}"), "owl"),
        (format!("{hidden_mark}{owl}"), "owl"),
        (format!("{owl}{arrow}{}", word_run("Eule")), "owl/Eule"),
        (format!("{}{pi}{emoji}", word_run("owl - a ")), "owl/a π🦉"),
        (format!("{owl}{text_box}"), "wren + owl"),
    ] {
        assert_eq!(summary(docx(&word_paragraph(&runs)), ""), phrases);
    }
}

#[test]
fn a_document_in_bold_keeps_its_entries_and_none_of_it_is_taken_for_markdown() {
    let bold = |text| word_paragraph(&word_bold_run(text));
    let body = ["Python", "__len__ – gives the *size*", "pop – takes the last item."].map(bold).concat();
    assert_eq!(summary(docx(&body), ""), "__len__/gives the *size*/Python + pop/takes the last item./Python");
}

#[test]
fn a_documents_words_in_bold_are_told_from_the_hints_that_follow_them() {
    let entry = |(word, hint)| word_paragraph(&(word_bold_run(word) + &word_run(hint)));
    let body =
        [("Magma", " is rock that has melted."), ("Lava flow –", " magma on the ground"), ("Ash", " falls on it")];
    let phrases = "Magma/is rock that has melted. + Lava flow/magma on the ground + Ash/falls on it";
    assert_eq!(summary(docx(&body.map(entry).concat()), "layout=bold"), phrases);
    assert_eq!(summary(docx(&[("kn", "ee"), ("wr", "ist")].map(entry).concat()), ""), "knee + wrist");
}

#[test]
fn a_heading_that_begins_a_page_is_still_a_heading() {
    let start = r#"<w:pPr><w:pStyle w:val="Heading1"/></w:pPr><w:r><w:br w:type="page"/></w:r>"#;
    let page = |(name, word)| word_paragraph(&(start.to_owned() + &word_run(name))) + &word_paragraph(&word_run(word));
    let body = [("birds", "owl"), ("fish", "cod")].map(page).concat();
    assert_eq!(summary(docx(&body), ""), "owl//birds + cod//fish");
}

#[test]
fn merged_cells_keep_their_columns() {
    let table = "Group,Topic,Word,Clue;Year 4,Birds,owl,hoots;down,down,wren,sings;across,cod,swims";
    let phrases = "owl/hoots/Birds + wren/sings/Birds + cod/swims";
    let word_cell = |text: &str| match text {
        "down" => "<w:tc><w:tcPr><w:vMerge/></w:tcPr><w:p/></w:tc>".into(),
        "across" => r#"<w:tc><w:tcPr><w:gridSpan w:val="2"/></w:tcPr><w:p/></w:tc>"#.into(),
        _ => format!("<w:tc>{}</w:tc>", word_paragraph(&word_run(text))),
    };
    let word = rows(table, |row| format!("<w:tr>{row}</w:tr>"), word_cell);
    assert_eq!(summary(docx(&format!("<w:tbl>{word}</w:tbl>")), "category_column=2"), phrases);
    let cut_off = rows("owl,down;wren,sings", |row| format!("<w:tr>{row}</w:tr>"), word_cell);
    assert_eq!(summary(docx(&format!("<w:tbl>{cut_off}</w:tbl>")), "layout=columns"), "owl + wren/sings");
    let open_cell = |text: &str| match text {
        "down" => "<t:covered-table-cell/>".into(),
        "across" => r#"<t:table-cell t:number-columns-spanned="2"/><t:covered-table-cell/>"#.into(),
        _ => format!("<t:table-cell><x:p>{text}</x:p></t:table-cell>"),
    };
    let open = rows(table, |row| format!("<t:table-row>{row}</t:table-row>"), open_cell);
    assert_eq!(summary(open_document("text", &format!("<t:table>{open}</t:table>")), "category_column=2"), phrases);
}

#[test]
fn a_pictures_description_and_a_cells_drawing_are_left_out() {
    let picture = "<x:p><draw:frame><svg:desc>A brown bird</svg:desc></draw:frame>owl</x:p>";
    assert_eq!(summary(open_document("text", picture), ""), "owl");
    let cell = "<table-cell><draw:custom-shape><p>Well done</p></draw:custom-shape><p>owl</p></table-cell>";
    let sheet = format!("<table name='a'><table-row>{cell}</table-row></table>");
    assert_eq!(summary(open_document("spreadsheet", &sheet), ""), "owl");
}

#[test]
fn dates_times_and_fractions_read_as_they_are_displayed() {
    // These were made with openpyxl and xlwt.
    let workbooks: [&[u8]; 2] =
        [include_bytes!("../../fixtures/times.xlsx"), include_bytes!("../../fixtures/times.xls")];
    for file in workbooks {
        let displayed =
            "tea/4:15 + bonfire/5 November 1605 + landing/20 July 1969 + most/3/4 + half/50% + day/2024-02-29";
        assert_eq!(summary(file, ""), displayed);
    }
}

#[test]
fn kvtml_goes_by_the_id_of_each_translation() {
    let side = |id, text| format!("<translation id='{id}'><text>{text}</text></translation>");
    let entries = [side(1, "Eule") + &side(0, "owl"), side(1, "Pferd")].map(|sides| format!("<entry>{sides}</entry>"));
    assert_eq!(summary(format!("<kvtml><entries>{}</entries></kvtml>", entries.concat()), ""), "owl/Eule");
}
