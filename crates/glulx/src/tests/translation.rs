//! Translated code keeps pushes in registers. It must give what a plain stack would.

use parlour_core::dice::{Dice, Seed};
use parlour_testing::glulx::assemble;

use super::Reader;

const VARIABLES: [&str; 4] = ["l0", "l1", "g1", "g2"];

/// A story, and what running it plainly has come to so far.
#[derive(Default)]
struct Program {
    source: String,
    variables: [i32; VARIABLES.len()],
    stack: Vec<i32>,
}

impl Program {
    fn load(&mut self, dice: &mut Dice) -> (String, i32) {
        let variable = dice.below(VARIABLES.len());
        let constant = dice.between(-9, 9);
        match dice.below(4) {
            0 | 1 if let Some(value) = self.stack.pop() => ("sp".into(), value),
            2 => (constant.to_string(), constant),
            _ => (VARIABLES[variable].into(), self.variables[variable]),
        }
    }

    fn add_instruction(&mut self, dice: &mut Dice, number: usize) {
        let (left_name, left) = self.load(dice);
        let (right_name, right) = if dice.below(2) == 0 { ("1".into(), 1) } else { self.load(dice) };
        let operands = format!("{left_name} {right_name}");
        let (code, result) = match dice.below(12) {
            0..4 => (format!("add {operands}"), left.wrapping_add(right)),
            4..7 => (format!("sub {operands}"), left.wrapping_sub(right)),
            7 | 8 => (format!("bitxor {operands}"), left ^ right),
            9 => (format!("callfii minus {operands}"), left.wrapping_sub(right)),
            10 => (format!("jlt {operands} ?at{number}; at{number}:; copy l0"), self.variables[0]),
            _ => (format!("mul {operands}"), left.wrapping_mul(right)),
        };
        let variable = dice.below(3 * VARIABLES.len());
        match self.variables.get_mut(variable) {
            Some(value) => *value = result,
            None => self.stack.push(result),
        }
        self.source += &format!("{code} {};", VARIABLES.get(variable).unwrap_or(&"sp"));
    }
}

#[test]
fn random_arithmetic_through_the_stack_comes_out_as_it_would_untranslated() {
    let mut dice = Dice::new(Seed::from_bits(1));
    for _ in 0..300 {
        let mut program = Program::default();
        for number in 0..60 {
            program.add_instruction(&mut dice, number);
        }
        let places = VARIABLES.into_iter().chain(program.stack.iter().map(|_| "sp"));
        let printing: String = places.map(|place| format!("streamnum {place}; streamchar 32;")).collect();
        let source = format!("{}{printing} quit; func minus 2; sub l0 l1 sp; return sp", program.source);
        let values = program.variables.iter().chain(program.stack.iter().rev());
        let expected = Vec::from_iter(values.map(i32::to_string)).join(" ");
        assert_eq!(Reader::begin(&assemble(&source)).reply(), expected, "{source}");
    }
}
