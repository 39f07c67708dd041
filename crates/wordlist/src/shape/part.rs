//! The parts that a table's rows can play.

/// What a row is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Part {
    Item,
    /// It names the columns.
    Header,
    /// It is the category of the items below it.
    Heading,
    /// It names the list, or a part that has headings of its own.
    Title,
    /// A comment, or a sentence of instructions.
    Remark,
    /// A ruled line.
    Rule,
}
