//! Why a room refuses something.

#[derive(Clone, Debug, PartialEq)]
pub enum RoomError {
    NotHost,
    NotSeated,
    NoSuchSeat,
    NicknameTaken,
    /// The new nickname looks like this one, which another pupil has.
    NicknameAlike(String),
    /// The host has taken that nickname away from somebody.
    NicknameBarred,
    /// The player has a seat under another nickname.
    AlreadySeated,
    Locked,
    Full,
    Ended,
}
