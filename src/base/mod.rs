//! What every other layer stands on. It knows no game and no table.

pub mod clock;
pub mod code;
pub mod deadline;
pub mod failure;
pub mod keyed_semaphore;
pub mod limits;
pub mod locale;
pub mod paging;
pub mod player;
pub mod policy;
pub mod queue;
pub mod rates;
pub mod request_id;
pub mod shares;
pub mod text;
pub mod work;

/// Locks a mutex whose data stays whole even if a holder has panicked.
pub fn locked<T>(mutex: &std::sync::Mutex<T>) -> std::sync::MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(std::sync::PoisonError::into_inner)
}
