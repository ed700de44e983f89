//! Each process against its known answers.

mod processes;
