//! Memory for surrogates that is written once. Clearing it first would double the time of the
//! methods that only copy.

use std::mem::MaybeUninit;
use std::sync::Mutex;

use entrograph_core::Result;
use entrograph_numerics::map_tasks;

/// One column of a surrogate, written in order of time. Steps that are passed over are NaN.
pub(crate) struct Column<'a> {
    slots: &'a mut [MaybeUninit<f64>],
    /// The slots before this one are initialised.
    written: usize,
}

impl Column<'_> {
    /// The next step to be written.
    pub(crate) fn step(&self) -> usize {
        self.written
    }

    /// Writes `values` from `step` on, which must not have been written yet.
    pub(crate) fn write(&mut self, step: usize, values: &[f64]) {
        self.slots[self.written..step].fill(MaybeUninit::new(f64::NAN));
        self.slots[step..][..values.len()].write_copy_of_slice(values);
        self.written = step + values.len();
    }
}

/// `count` surrogates of `width` columns and `len` steps, end to end. None of the three is 0.
pub(crate) fn written(
    [count, width, len]: [usize; 3],
    parallel: bool,
    write: impl Fn(usize, &mut [Column<'_>]) -> Result<()> + Sync,
) -> Result<Vec<f64>> {
    let mut values = Box::new_uninit_slice(count * width * len);
    let surrogates: Vec<_> = values.chunks_mut(width * len).map(Mutex::new).collect();
    map_tasks(count, parallel, |index| {
        let mut surrogate = surrogates[index].lock().expect("each is locked once");
        let columns = surrogate.chunks_mut(len).map(|slots| Column { slots, written: 0 });
        let mut columns: Vec<_> = columns.collect();
        write(index, &mut columns)?;
        columns.iter_mut().for_each(|column| column.write(len, &[]));
        Ok(())
    })?;
    drop(surrogates);
    #[expect(unsafe_code, reason = "see the module's description")]
    // SAFETY: The columns cover all values. Every task has succeeded, and so has written each of
    // its columns up to `len`; a column leaves out no slot before the last that it has written.
    Ok(unsafe { values.assume_init() }.into_vec())
}
