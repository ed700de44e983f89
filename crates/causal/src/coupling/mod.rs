//! One dependence at a time: mutual information, transfer entropy and information storage.

mod analysis;
mod dependence;
mod mutual;
mod storage;
mod transfer;
mod variables;

pub use dependence::{Dependence, Extras, Significance};
pub use mutual::{
    LagFunction, MiParams, lag_functions, mutual_information, mutual_information_scan,
};
pub use storage::{StorageParams, information_storage};
pub use transfer::{TeParams, transfer_entropy, transfer_entropy_scan};
pub use variables::Variables;

/// The most past values of one variable in a history.
const MAX_HISTORY: usize = 1_000;
