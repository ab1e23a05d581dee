//! Inserts many rows with few statements.

use sqlx::{AnyConnection, AssertSqlSafe};

pub enum Cell {
    Number(Option<i64>),
    Text(String),
}

const ROWS_AT_ONCE: usize = 100;

/// `into` is a table and its columns, as `seats (campaign, person, record)`.
pub async fn insert(
    connection: &mut AnyConnection,
    into: &'static str,
    rows: &[Vec<Cell>],
) -> sqlx::Result<()> {
    for rows in rows.chunks(ROWS_AT_ONCE) {
        let mut numbers = 1..;
        let mut placeholders = |row: &Vec<Cell>| {
            let cells: Vec<_> =
                row.iter().zip(&mut numbers).map(|(_, n)| format!("${n}")).collect();
            format!("({})", cells.join(", "))
        };
        let values: Vec<_> = rows.iter().map(&mut placeholders).collect();
        // Safe: only a literal and numbered placeholders go into the text.
        let mut query =
            sqlx::query(AssertSqlSafe(format!("INSERT INTO {into} VALUES {}", values.join(", "))))
                .persistent(false);
        for cell in rows.iter().flatten() {
            query = match cell {
                Cell::Number(number) => query.bind(*number),
                Cell::Text(text) => query.bind(text.as_str()),
            };
        }
        query.execute(&mut *connection).await?;
    }
    Ok(())
}
