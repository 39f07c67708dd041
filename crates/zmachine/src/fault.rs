//! Why a turn could not be finished.

/// Something that a story did, which no interpreter could go on from. Each message reads as the end of a sentence.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum Fault {
    #[error("it went on for too long")]
    TooLong,
    #[error("it printed too much")]
    TooMuchText,
    #[error("it overflowed its stack")]
    StackOverflow,
    #[error("it came to an instruction that does not exist")]
    IllegalOpcode,
    #[error("it went outside its own memory")]
    BadAddress,
    #[error("it wrote to memory that cannot be changed")]
    ReadOnly,
    #[error("it divided by zero")]
    DivisionByZero,
    #[error("it called or left a routine that is not there")]
    BadRoutine,
    #[error("it sent its text to too many places at once")]
    TooManyStreams,
}
