//! The machine, on small stories that are assembled here.

mod damage;
mod glk;
mod instructions;
mod readings;
mod translation;

use parlour_testing::glulx::{assemble, gallery_blorb};

type Reader = parlour_testing::reader::Reader<crate::Story>;

/// Each case is some code, `=>`, and what it prints. `show` prints a number, and `.` ends the main function.
fn check(cases: &[&str]) {
    for case in cases {
        let (source, expected) = case.split_once(" => ").unwrap();
        let (main, rest) = source.split_once(" . ").unwrap_or((source, ""));
        let show = r#"func number 1; streamnum l0; print " "; return 0"#;
        let source = format!("{main}; quit; {show}; {rest}").replace("show", "callfi number");
        let statements =
            source.split(';').map(|it| if it.contains("callfi number") { format!("{it} _") } else { it.into() });
        let story = gallery_blorb(&assemble(&Vec::from_iter(statements).join(";")), 0);
        let printed = Reader::try_begin(&story, 1).map_or_else(|error| error, |reader| reader.reply());
        let cause = expected.strip_prefix("fault: ");
        assert!(cause.map_or(printed == expected, |cause| printed.contains(cause)), "{case}\nprinted: {printed}");
    }
}
