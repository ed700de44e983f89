//! Tests, measures and graphs on processes with known answers.

mod symbolic;
