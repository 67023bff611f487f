//! The engines, and the planner that picks one.
