//! Statements that take many rows at once.

use sqlx::AnyConnection;

/// Whether this is SQLite, where other things are slow than on PostgreSQL.
pub fn is_sqlite(connection: &AnyConnection) -> bool {
    connection.backend_name() == "SQLite"
}

/// `($1, $2), ($3, $4)` for two rows of two columns.
pub fn placeholders(connection: &AnyConnection, rows: usize, columns: usize) -> String {
    // SQLite finds a numbered parameter by going through them all, which makes a long statement quadratic.
    if is_sqlite(connection) {
        return vec![format!("({})", vec!["?"; columns].join(", ")).as_str(); rows].join(", ");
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
