//! Why a turn could not be finished.

/// Something that a story did, which no interpreter could go on from. Each message reads as the end of a sentence.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
// At this size, a `Result<u32, Fault>` is passed in two registers, and is not packed into one.
#[repr(u32)]
pub enum Fault {
    #[error("it went on for too long")]
    TooLong,
    #[error("it printed too much")]
    TooMuchText,
    #[error("it took too much memory")]
    TooMuchMemory,
    #[error("it wrote more to its files than they may hold")]
    FilesFull,
    #[error("it overflowed its stack")]
    StackOverflow,
    #[error("it took more from its stack than was there")]
    StackUnderflow,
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
    #[error("it printed something that is not text")]
    BadString,
    #[error("it asked for something that makes no sense")]
    BadRequest,
    #[error("what it was to go on from is damaged")]
    Damaged,
}
