//! Stories that are inside the limits, and as costly as they can be. Each is won by `jump`.

const OPENING: &str = "title = 'Hard'\nstart = 'hall'\n[places.hall]\ndescription = 'A hall.'\n";
const ENDING: &str = "[[rules]]\non = 'jump'\ndo = 'win'\nsay = 'Done.'\n";

/// A different made-up word for each number.
fn word(number: usize) -> String {
    const CONSONANTS: &[u8] = b"bdfgklmnprstvz";
    let mut word = String::new();
    for place in 0..4 {
        let digit = number / CONSONANTS.len().pow(place) % CONSONANTS.len();
        word.push(char::from(CONSONANTS[digit]));
        word.push('o');
    }
    word
}

fn lines(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(|number| line(number) + "\n").collect()
}

/// Twenty rules that each take any two of 4,900 bits of scenery.
pub fn cluttered() -> String {
    let scenery = lines(4900, |n| format!("{} = 'Plain.'", word(n)));
    let verbs = lines(20, |n| format!("v{0} = 'q{0}'", word(n)));
    let rule = |n| format!("[[rules]]\non = 'v{} anything with anything'\ndo = 'set f{n}'\nsay = 'Hm.'", word(n));
    format!("{OPENING}[places.hall.scenery]\n{scenery}[verbs]\n{verbs}{}{ENDING}", lines(20, rule))
}

/// Three hundred boxes, each inside the last.
pub fn nested() -> String {
    let place = |n| if n == 0 { "hall".into() } else { word(n - 1) };
    let thing =
        |n| format!("[things.{}]\nin = '{}'\nis = ['portable', 'container', 'openable', 'open']", word(n), place(n));
    format!("{OPENING}{}{ENDING}", lines(300, thing))
}

/// Waiting sets off ninety rules, which each say five kilobytes.
pub fn echoing() -> String {
    let speech = "Echo. ".repeat(850);
    let rule = |n| format!("[[rules]]\nif = 'f{n}'\ndo = ['clear f{n}', 'set f{}']\nsay = '{speech}'", n + 1);
    format!("{OPENING}[[rules]]\non = 'wait'\ndo = 'set f0'\nsay = 'Hello?'\n{}{ENDING}", lines(90, rule))
}
