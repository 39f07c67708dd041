//! The kinds of row in a table.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RowKind {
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
