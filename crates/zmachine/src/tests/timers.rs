//! Timed input.

use parlour_reading::{Awaits, Input};
use parlour_testing::assembler::assemble;

use super::Reader;

/// Counts in `g3`, says so at 2, and ends the input at 3.
const TICK: &str =
    r#"routine tick 0; inc 19; je g3 2 ?~quiet; print "Tock.^"; quiet:; je g3 3 ?stop; rfalse; stop:; rtrue"#;

#[test]
fn a_timer_may_be_silent_print_or_end_the_line_and_is_never_a_step_to_undo() {
    let source = format!(
        r#"print "Wait."; ask:; storeb text 1 0; read text words 15 tick -> g1; print "Ended by "; print_num g1; jump ask
        {TICK}"#
    );
    let mut reader = Reader::begin(&assemble(5, &source));
    assert_eq!(reader.reading.timer_millis(), Some(1500));
    assert_eq!([reader.wait(), reader.wait(), reader.wait()], ["Wait.", "Tock.", "Ended by 0"]);
    assert_eq!(reader.enter("undo"), "[There is nothing to undo.]");
    assert_eq!(reader.enter("look"), "Ended by 13");
    reader.wait();
    assert_eq!(reader.enter("undo"), "[Undone: “look”.]");
}

#[test]
fn a_timers_routine_may_wait_for_a_key_of_its_own_and_still_return() {
    let source = r#"read_char 1 10 ask -> g1; print "Got "; print_num g1; read text words -> g1
        routine ask 0; print "Really?"; read_char 1 -> sp; je sp 121 ?yes; rfalse; yes:; rtrue"#;
    let mut reader = Reader::begin(&assemble(5, source));
    assert_eq!((reader.wait(), reader.reading.timer_millis()), ("Really?".into(), None));
    assert!(reader.try_input(Input::Timer).is_err());
    reader.enter("n");
    assert_eq!((reader.reading.awaits(), reader.reading.timer_millis()), (Awaits::Key, Some(1000)));
    reader.wait();
    assert_eq!(reader.enter("y"), "Got 0");
}

#[test]
fn a_timer_that_never_ends_is_taken_back_and_stopped() {
    let source = "read_char 1 1 spin -> g1; print_num g1; read text words -> g1; routine spin 0; again:; jump again";
    let mut reader = Reader::begin(&assemble(5, source));
    assert!(reader.wait().contains("taken back") && reader.reading.timer_millis().is_none());
    assert_eq!(reader.enter("a"), "97");
}
