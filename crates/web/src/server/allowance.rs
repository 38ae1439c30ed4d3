//! A limited number of something, shared out until it is gone.

use std::sync::Arc;

use tokio::sync::{OwnedSemaphorePermit, Semaphore};

#[derive(Debug)]
pub struct Allowance {
    pub total: usize,
    left: Arc<Semaphore>,
}

/// It goes back when it is dropped.
pub type Share = OwnedSemaphorePermit;

impl Allowance {
    pub fn new(total: usize) -> Allowance {
        Allowance { total, left: Arc::new(Semaphore::new(total)) }
    }

    /// As many as are left, up to `wanted`, unless that is none.
    pub fn take(&self, wanted: usize) -> Option<Share> {
        let count = wanted.min(self.left.available_permits()).max(1);
        self.left.clone().try_acquire_many_owned(count.try_into().ok()?).ok()
    }
}
