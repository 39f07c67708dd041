//! Statements that take many rows at once.

use super::address::Dialect;

/// `($1, $2), ($3, $4)` for two rows of two columns.
pub fn placeholders(dialect: Dialect, rows: usize, columns: usize) -> String {
    // SQLite finds a numbered parameter by going through them all, which makes a long statement quadratic.
    if dialect == Dialect::Sqlite {
        let row = format!("({})", vec!["?"; columns].join(", "));
        return vec![row.as_str(); rows].join(", ");
    }
    let row = |row: usize| {
        let cells: Vec<_> = (1..=columns).map(|column| format!("${}", row * columns + column)).collect();
        format!("({})", cells.join(", "))
    };
    (0..rows).map(row).collect::<Vec<_>>().join(", ")
}

/// How many rows to send for `count`, the rest matching nothing. Few sizes mean few statements to prepare and keep.
pub fn padded(count: usize) -> usize {
    count.next_power_of_two().min(count.next_multiple_of(32))
}

/// Splits rows that cannot be padded into runs whose lengths are powers of two, so that few statements are prepared.
pub fn runs<Row>(mut rows: &[Row]) -> impl Iterator<Item = &[Row]> {
    const LONGEST: usize = 256;
    std::iter::from_fn(move || {
        let exponent = rows.len().min(LONGEST).checked_ilog2()?;
        rows.split_off(..1 << exponent)
    })
}
