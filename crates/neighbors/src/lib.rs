//! Maximum-norm neighbour search and counting.
