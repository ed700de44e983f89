//! Nearest-neighbour entropy, mutual information and conditional mutual information.
