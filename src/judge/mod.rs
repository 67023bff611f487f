//! Builds, runs and judges a program. This is the only code that knows about processes.
