//! Studies on processes with known answers.

mod gaussian_network;
mod network;
