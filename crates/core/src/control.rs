use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use crate::{Error, Result};

/// Progress and cancellation of a long computation.
///
/// The computation announces its work and ticks it off; any other thread may poll
/// [`progress`](Self::progress) or call [`cancel`](Self::cancel) on a clone.
/// [`Control::NONE`] is for callers that want neither.
#[derive(Debug, Clone, Default)]
pub struct Control {
    shared: Option<Arc<Shared>>,
    counts_progress: bool,
}

#[derive(Debug, Default)]
struct Shared {
    cancelled: AtomicBool,
    done: AtomicU64,
    total: AtomicU64,
}

impl Control {
    /// Reports nothing and never cancels.
    pub const NONE: &'static Self = &Self { shared: None, counts_progress: false };

    /// A control that can be watched and cancelled.
    pub fn watched() -> Self {
        Self { shared: Some(Arc::default()), counts_progress: true }
    }

    /// For an inner step whose caller counts the progress: shares only the cancellation.
    pub fn inner(&self) -> Self {
        Self { shared: self.shared.clone(), counts_progress: false }
    }

    /// Asks the computation to stop with [`Error::Cancelled`].
    pub fn cancel(&self) {
        if let Some(shared) = &self.shared {
            shared.cancelled.store(true, Relaxed);
        }
    }

    /// Fails once [`cancel`](Self::cancel) has been called.
    pub fn check(&self) -> Result<()> {
        match &self.shared {
            Some(shared) if shared.cancelled.load(Relaxed) => Err(Error::Cancelled),
            _ => Ok(()),
        }
    }

    /// Announces `units` more of work.
    pub fn add_work(&self, units: usize) {
        if let Some(shared) = self.counter() {
            shared.total.fetch_add(units as u64, Relaxed);
        }
    }

    /// Ticks off `units` of work, and checks for cancellation.
    pub fn advance(&self, units: usize) -> Result<()> {
        if let Some(shared) = self.counter() {
            shared.done.fetch_add(units as u64, Relaxed);
        }
        self.check()
    }

    /// Units of work done, and announced so far.
    pub fn progress(&self) -> (u64, u64) {
        self.shared.as_ref().map_or((0, 0), |s| (s.done.load(Relaxed), s.total.load(Relaxed)))
    }

    fn counter(&self) -> Option<&Shared> {
        self.shared.as_deref().filter(|_| self.counts_progress)
    }
}
