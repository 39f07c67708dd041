//! Floating point. A float is worked on as a double and then rounded, which gives the same results.

use crate::instruction::Opcode::{self, *};

/// What an instruction on floats comes to.
pub enum Answer {
    /// As many words as it stores.
    Words([u32; 2]),
    IsBranchTaken(bool),
}

/// Works out an instruction, if it is on floats or doubles.
pub fn evaluate(opcode: Opcode, operands: &[u32; 7]) -> Option<Answer> {
    let is_double = opcode as u32 >= NumToD as u32 && opcode != FToD;
    let [x, y, tolerance] = [0, 1, 2].map(|index| match is_double {
        true => f64::from_bits(u64::from(operands[2 * index]) << 32 | u64::from(operands[2 * index + 1])),
        false => f32::from_bits(operands[index]).into(),
    });
    let is_near = || {
        let difference = if is_double { x - y } else { f64::from((x - y) as f32) };
        let are_opposite_infinities = x.is_infinite() && y == -x;
        !tolerance.is_nan() && !are_opposite_infinities && (x == y || difference.abs() <= tolerance.abs())
    };
    let branch = |is_taken| Some(Answer::IsBranchTaken(is_taken));
    let number = match opcode {
        Jfeq | Jdeq => return branch(is_near()),
        Jfne | Jdne => return branch(!is_near()),
        Jflt | Jdlt => return branch(x < y),
        Jfle | Jdle => return branch(x <= y),
        Jfgt | Jdgt => return branch(x > y),
        Jfge | Jdge => return branch(x >= y),
        JIsNan | JdIsNan => return branch(x.is_nan()),
        JIsInf | JdIsInf => return branch(x.is_infinite()),
        FToNumZ | DToNumZ => return Some(Answer::Words([to_integer(x.trunc()), 0])),
        FToNumN | DToNumN => return Some(Answer::Words([to_integer(x.round()), 0])),
        FMod => return Some(Answer::Words([x % y, quotient(x, y)].map(to_float))),
        NumToF | NumToD => operands[0].cast_signed().into(),
        FToD | DToF => x,
        Ceil | DCeil => x.ceil(),
        Floor | DFloor => x.floor(),
        FAdd | DAdd => x + y,
        FSub | DSub => x - y,
        FMul | DMul => x * y,
        FDiv | DDiv => x / y,
        DModR => x % y,
        DModQ => quotient(x, y),
        Sqrt | DSqrt => x.sqrt(),
        Exp | DExp => x.exp(),
        Log | DLog => x.ln(),
        // The C library makes an exception of a signalling NaN here, and Glulx does not.
        Pow | DPow if x == 1.0 || y == 0.0 => 1.0,
        Pow | DPow => x.powf(y),
        Sin | DSin => x.sin(),
        Cos | DCos => x.cos(),
        Tan | DTan => x.tan(),
        Asin | DAsin => x.asin(),
        Acos | DAcos => x.acos(),
        Atan | DAtan => x.atan(),
        Atan2 | DAtan2 => x.atan2(y),
        _ => return None,
    };
    let gives_double = opcode as u32 >= NumToD as u32 && opcode != DToF;
    // The low half of a double is stored first.
    let halves = [number.to_bits() as u32, (number.to_bits() >> 32) as u32];
    Some(Answer::Words(if gives_double { halves } else { [to_float(number), 0] }))
}

fn to_float(number: f64) -> u32 {
    (number as f32).to_bits()
}

/// What is too large, and what is not a number, becomes the furthest integer on the side of its sign.
fn to_integer(number: f64) -> u32 {
    let number = if number.is_nan() { f64::INFINITY.copysign(number) } else { number };
    (number as i32).cast_unsigned()
}

/// The quotient that goes with `x % y`. Even a zero has the sign of `x / y`.
fn quotient(x: f64, y: f64) -> f64 {
    ((x - x % y) / y).copysign(x.signum() * y.signum())
}
