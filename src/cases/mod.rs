//! Reads, checks, draws and shrinks inputs, and derives mistaken solvers.
