//! Each family of instructions.

use parlour_testing::glulx::assemble;

use super::{Reader, check};

#[test]
fn arithmetic_wraps_rounds_towards_zero_and_shifts_by_any_amount() {
    check(&[
        "add 0x7fffffff 1 sp; show sp; sub 3 5 sp; show sp; mul -4 6 sp; show sp => -2147483648 -2 -24",
        "div -11 2 sp; show sp; mod -13 5 sp; show sp; neg 7 sp; show sp; bitnot 0 sp; show sp => -5 -3 -7 -1",
        "shiftl 1 32 sp; show sp; sshiftr -8 40 sp; show sp; ushiftr -1 28 sp; show sp => 0 -1 15",
        "sexb 0x180 sp; show sp; sexs 0x17fff sp; show sp; copyb 0x1234 sp; show sp => -128 32767 52",
        "div 1 0 _ => fault: divided by zero",
        "mod 0x80000000 -1 _ => fault: divided by zero",
    ]);
}

#[test]
fn arrays_take_negative_indexes_and_only_ram_can_be_written() {
    check(&[
        "astore buffer 1 0x01020304; aloads buffer 3 sp; show sp; aloadb buffer 4 sp; show sp => 772 1",
        "add buffer 2 l0; astorebit l0 -9 1; aloadb buffer 0 sp; show sp; aloadbit buffer 7 sp; show sp => 128 1",
        "astore buffer 0 0x01020304; add buffer 1 l0; mcopy 3 buffer l0; aload buffer 0 sp; show sp => 16843267",
        "copy 0x01020304 g0; aload 0x1ffe 0 sp; show sp => 258",
        "astore 0x100 0 1 => fault: cannot be changed",
        "aload 0x7fffffff 0 _ => fault: outside its own memory",
        "mzero -1 buffer => fault: outside its own memory",
    ]);
}

#[test]
fn the_stack_is_each_functions_own() {
    check(&[
        "copy 1 sp; copy 2 sp; copy 3 sp; stkroll 3 1; stkswap; stkcopy 2; stkcount sp; show sp; stkpeek 4 sp; \
         show sp; show sp; show sp => 5 3 1 2",
        "copy 1 sp; callf thief _ . func thief 0; return sp => fault: more from its stack",
        "again:; copy 1 sp; jump ?again => fault: overflowed its stack",
        "callf deep _ . func deep 0; callf deep _ => fault: overflowed its stack",
    ]);
}

#[test]
fn functions_take_their_arguments_in_locals_or_on_the_stack() {
    check(&[
        "callfi pair 5 sp; show sp; callfiii pair 5 2 9 sp; show sp . func pair 2; sub l0 l1 sp; return sp => 5 3",
        "copy 4 sp; copy 3 sp; copy 2 sp; copy 1 sp; stkcopy 4; call last 4 l0; call last 4 sp; show sp; show l0; \
         stkcount sp; show sp . func last 4; return l3 => 4 4 0",
        "callfii any 7 8 _ . variadic any 0; show sp; show sp; show sp; return 0 => 2 7 8",
        "callfi count 20000 sp; show sp . func count 1; jz l0 1; sub l0 1 sp; tailcall count 1 => 1",
        "callfi wide 6 sp; show sp . func wide 300; add l0 1 l299; callfi pass l299 l260; mul l260 l299 sp; \
         return sp; func pass 1; return l0 => 49",
        "callf buffer _ => fault: routine that is not there",
    ]);
}

#[test]
fn a_throw_comes_back_to_its_catch_through_calls_and_a_branch_may_be_computed() {
    check(&[
        "copy 9 sp; catch l0 ?try; show l0; show sp; quit; try:; callfi outer l0 _ . func outer 1; copy 1 sp; \
         callfi inner l0 _; func inner 1; throw 42 l0 => 42 9",
        "throw 1 12 => fault: routine that is not there",
        "copy 1 l0; callfi either l0 sp; show sp . func either 1; jz 0 l0; return 5 => 1",
        "jumpabs there; show 1; there:; show 2 => 2",
    ]);
}

#[test]
fn code_in_ram_is_read_again_when_it_has_changed() {
    check(&["callf changing sp; show sp; astore changing 2 8; callf changing sp; show sp . ram; func changing 1; \
             return 7 => 7 8"]);
}

#[test]
fn strings_may_call_functions_and_go_through_a_filter() {
    // The table's leaves are `a`, a call, a string and the end, for the bits 00, 01, 10 and 11 as they are read.
    let table = "table:; words 0 0 root; root:; bytes 0; words left right; left:; bytes 0; words letter call; right:; \
        bytes 0; words inner end; letter:; bytes 2 'a'; call:; bytes 10; words number 1 7; inner:; bytes 3 'b' 'c' 0; \
        end:; bytes 1; text:; bytes 0xe1 0xd8";
    let shout = "func shout 1; glk 0xa1 l0 -> l0; glk 0x80 l0; return 0";
    check(&[
        &format!("setstringtbl table; print text; print text . {table} => a7 bca7 bc"),
        &format!(
            r#"setstringtbl table; setiosys 1 shout; print text; streamnum -12; print "x" . {shout};
               {table} => A7 BC-12X"#
        ),
        r#"setiosys 0 0; print "hush"; setiosys 2 0; streamunichar 0x3b1; streamunichar 0xd800 => α�"#,
        "print buffer => fault: not text",
    ]);
}

#[test]
fn searches_find_a_key_or_say_that_there_is_none() {
    let table = "keys:; bytes 0 3 0 5 0 9 0 0; first:; words 4 second; second:; words 6 0";
    check(&[
        &format!(
            "binarysearch 9 2 keys 2 3 0 4 sp; show sp; binarysearch 4 2 keys 2 3 0 4 sp; show sp . {table} => 2 -1"
        ),
        &format!(
            "linearsearch 5 2 keys 2 -1 0 6 sp; show sp; linearsearch 7 2 keys 2 -1 0 2 sp; show sp . {table} => 1 0"
        ),
        &format!("linkedsearch 6 4 first 0 4 0 sp; sub sp second sp; show sp . {table} => 0"),
        "linkedsearch 1 4 ring 0 0 0 _ . ring:; words ring => fault: too long",
    ]);
}

#[test]
fn memory_grows_for_the_heap_and_shrinks_when_that_is_empty() {
    check(&[
        "malloc 300 l0; malloc 10 l1; mfree l0; malloc 20 l2; sub l2 l0 sp; show sp; setmemsize 0x4000 sp; show sp; \
         mfree l1; mfree l2; getmemsize sp; show sp; setmemsize 0x4000 sp; show sp => 0 1 10240 0",
        "mfree buffer => fault: makes no sense",
        "setmemsize 0x7f000000 _ => fault: too much memory",
    ]);
}

#[test]
fn undoing_and_restarting_spare_what_is_protected() {
    check(&[
        "copy 1 g1; copy 1 g2; protect 0x2008 4; saveundo l0; jeq l0 -1 ?back; copy 2 g1; copy 2 g2; malloc 9 _; \
         restoreundo _; back:; show g1; show g2; gestalt 8 0 sp; show sp; hasundo sp; show sp => 1 2 0 1",
        "jnz g2 ?again; protect 0x2008 4; copy 5 g1; copy 5 g2; glk 0x24 g0 0; restart; \
         again:; show g1; show g2 => 0 5",
        "verify sp; show sp => 0",
    ]);
}

#[test]
fn floats_and_doubles_convert_and_compare() {
    check(&[
        "fdiv 7.0 2.0 sp; ftonumn sp sp; show sp; fmod -7.5 2.0 l0 l1; fmul l0 2.0 sp; ftonumz sp sp; show sp; \
         ftonumz l1 sp; show sp; sqrt -1.0 l0; jfeq l0 l0 1.0 1; ftonumz 1e20 sp; show sp => 4 -3 -3 2147483647",
        "numtod 100001 sp sp; numtod 100001 sp sp; dmul sp sp sp sp l1 l0; numtod 100001 l3 l2; \
         ddiv l0 l1 l2 l3 sp sp; dtonumz sp sp sp; show sp => 100001",
    ]);
}

#[test]
fn an_accelerated_function_is_built_in_until_it_is_cancelled_or_has_an_error_to_report() {
    let object = "func slow 2; return -1; ram; thing:; bytes 0x70 0 0 0 0 0 0 0; words 0 0 table 0 0 0; \
        table:; words 1; \
        bytes 0 9 0 1; words value; bytes 0 0; value:; words 77";
    check(&[&format!(
        "accelparam 1 256; accelparam 2 1; accelparam 7 7; accelfunc 12 slow; copy 2 l0; again:; \
         callfii slow thing 9 sp; show sp; sub l0 1 l0; jnz l0 ?again; callfii slow 0 9 sp; show sp; \
         accelfunc 0 slow; callfii slow thing 9 sp; show sp . {object} => 77 77 -1 -1"
    )]);
}

#[test]
fn random_numbers_follow_the_readers_seed_or_the_storys_own() {
    let opening = |source: &str, seed| Reader::try_begin(&assemble(source), seed).unwrap().reply();
    let roll = "random 0 sp; streamnum sp; quit";
    let seeded = &format!("setrandom 5; {roll}");
    assert_eq!(opening(roll, 1), opening(roll, 1));
    assert_ne!(opening(roll, 1), opening(roll, 2));
    assert_eq!(opening(seeded, 1), opening(seeded, 2));
}
