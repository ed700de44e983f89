//! Studies on processes with known answers.

mod network;
