//! Why there is no route, traps and odds.
