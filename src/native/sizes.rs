//! The flags that tell a JVM or Node how large its stack and its heap may be.

use std::ops::RangeInclusive;

use super::machine;
use super::process::Launch;
use crate::judge::Limits;
use crate::submission::Language;

const MEGABYTE: u64 = 1 << 20;

/// A tight heap leaves this much of the limit for the runtime itself, but is at least half of it.
const RUNTIME_OVERHEAD: u64 = 96 * MEGABYTE;
/// The sizes that the runtimes take: of a heap in MiB, and of the JVM's stack in KiB.
const HEAPS: RangeInclusive<u64> = 32..=1 << 16;
const JVM_STACKS: RangeInclusive<u64> = 512..=1 << 20;
/// On Windows a program's stack is fixed when it is linked.
const NODE_STACK_ON_WINDOWS: u64 = 8 * MEGABYTE;
/// By default the JVM keeps a third of its heap for new objects, where a large array cannot stay.
const SMALL_NURSERY: &str = "-Xmn8m";

/// What the runtimes say when their heap is full.
const HEAP_IS_FULL: [&str; 3] = [
    "java.lang.OutOfMemoryError: Java heap",
    "JavaScript heap out of memory",
    "GC overhead limit",
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum HeapSize {
    /// Below the limit. Otherwise the collector would let garbage alone pass the limit.
    Tight,
    /// The whole limit. Only a program that fills this one is known to need too much.
    Whole,
}

pub(super) fn is_heap_full(errors: &str) -> bool {
    HEAP_IS_FULL.iter().any(|words| errors.contains(words))
}

/// The most bytes of stack that a program in this language can be given here.
pub(super) fn largest_stack(language: Option<Language>) -> u64 {
    match language {
        // The JVM runs a program in a thread, whose stack can be of any size.
        Some(Language::Java | Language::Kotlin) => u64::MAX,
        Some(Language::JavaScript) if cfg!(windows) => NODE_STACK_ON_WINDOWS,
        _ => machine::largest_stack().unwrap_or(u64::MAX),
    }
}

/// The command, with sizes for these limits if its language needs to be told.
pub(super) fn sized(
    launch: &Launch,
    language: Language,
    limits: &Limits,
    heap: HeapSize,
) -> Launch {
    let bytes = match heap {
        HeapSize::Tight => limits
            .memory
            .saturating_sub(RUNTIME_OVERHEAD)
            .max(limits.memory / 2),
        HeapSize::Whole => limits.memory,
    };
    let megabytes = (bytes / MEGABYTE).clamp(*HEAPS.start(), *HEAPS.end());
    let stack_kibibytes = limits.stack >> 10;

    let mut flags = Vec::new();
    match language {
        Language::Java | Language::Kotlin => {
            flags.push(format!("-Xmx{megabytes}m"));
            flags.push(format!(
                "-Xss{}k",
                stack_kibibytes.clamp(*JVM_STACKS.start(), *JVM_STACKS.end())
            ));
            if heap == HeapSize::Whole {
                flags.push(SMALL_NURSERY.to_owned());
            }
        }
        Language::JavaScript => {
            flags.push(format!("--max-old-space-size={megabytes}"));
            // Node must find its stack full before the system does.
            let kibibytes = stack_kibibytes.min(largest_stack(Some(language)) >> 10);
            flags.push(format!("--stack-size={}", kibibytes * 7 / 8));
        }
        Language::C | Language::Cpp | Language::Python | Language::Rust => {}
    }
    let mut launch = launch.clone();
    launch
        .arguments
        .splice(0..0, flags.into_iter().map(Into::into));
    launch
}
