//! Finding rows by key. The look-ups that wait at the same moment share one statement.

use sqlx::any::AnyRow;
use sqlx::{AssertSqlSafe, FromRow, Row};

use super::batch::Batcher;
use super::pool::Pool;
use super::{Result, rows};

/// Answers a key with its row, if it has one.
pub type Lookup<Found> = Batcher<String, Option<Found>>;

/// What to look up. `from` names the tables, and ties them to `wanted_key`.
#[derive(Clone, Copy)]
pub struct LookupQuery {
    pub select: &'static str,
    pub from: &'static str,
}

pub fn start<Found>(pool: Pool, query: LookupQuery) -> Lookup<Found>
where
    Found: for<'row> FromRow<'row, AnyRow> + Send + 'static,
{
    Batcher::start(move |keys: Vec<String>| {
        let pool = pool.clone();
        async move {
            match find(&pool, query, &keys).await {
                Ok(found) => found.into_iter().map(Ok).collect(),
                Err(error) => keys.iter().map(|_| Err(error.clone())).collect(),
            }
        }
    })
}

async fn find<Found>(
    pool: &Pool,
    LookupQuery { select, from }: LookupQuery,
    keys: &[String],
) -> Result<Vec<Option<Found>>>
where
    Found: for<'row> FromRow<'row, AnyRow>,
{
    let size = rows::padded(keys.len());
    let wanted = rows::placeholders(pool.dialect(), size, 2);
    // `CROSS JOIN` makes SQLite go from the keys to the table, whatever it believes of their sizes.
    let sql = format!(
        "WITH wanted (place, wanted_key) AS (VALUES {wanted})
         SELECT {select}, place FROM wanted CROSS JOIN {from}"
    );
    let mut query = sqlx::query(AssertSqlSafe(sql));
    for place in 0..size {
        query = query.bind(place as i64).bind(keys.get(place).map_or("", String::as_str));
    }
    let mut answers: Vec<Option<Found>> = keys.iter().map(|_| None).collect();
    for row in query.fetch_all(pool).await? {
        let place: i64 = row.try_get(row.len() - 1)?;
        if let Some(answer) = answers.get_mut(place as usize) {
            *answer = Some(Found::from_row(&row)?);
        }
    }
    Ok(answers)
}
