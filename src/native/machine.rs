//! How much memory and stack this process, and those that it starts, can have.

use std::sync::OnceLock;

#[cfg(unix)]
use rustix::process::{Resource, getrlimit};

/// Taken for the machine's memory where the system does not tell.
const ASSUMED_BYTES: u64 = 4 << 30;

/// The least of the machine's memory, its container's limit and the process's own limits, in bytes.
pub(crate) fn memory() -> u64 {
    static MEMORY: OnceLock<u64> = OnceLock::new();
    *MEMORY.get_or_init(|| {
        let whole = system::memory().unwrap_or(ASSUMED_BYTES);
        inherited_limit().map_or(whole, |limit| limit.min(whole))
    })
}

/// The limit on memory that the programs which this process starts inherit, if there is one.
#[cfg(unix)]
pub(super) fn inherited_limit() -> Option<u64> {
    let limits = [Resource::As, Resource::Data].map(getrlimit);
    limits.iter().filter_map(|limit| limit.current).min()
}

#[cfg(not(unix))]
pub(super) fn inherited_limit() -> Option<u64> {
    None
}

/// The hard limit on a stack, if there is one. That of macOS is about 64 MB.
#[cfg(unix)]
pub(super) fn largest_stack() -> Option<u64> {
    getrlimit(Resource::Stack).maximum
}

#[cfg(not(unix))]
pub(super) fn largest_stack() -> Option<u64> {
    None
}

/// Has the system refuse this process any memory beyond so much.
///
/// Otherwise Linux would grant it, and later kill some process.
#[cfg(target_os = "linux")]
pub(crate) fn fence(bytes: u64) {
    let mut limit = getrlimit(Resource::Data);
    limit.current = Some(limit.current.map_or(bytes, |current| current.min(bytes)));
    rustix::process::setrlimit(Resource::Data, limit).ok();
}

#[cfg(not(target_os = "linux"))]
pub(crate) fn fence(_: u64) {}

#[cfg(target_os = "linux")]
mod system {
    use std::fs;
    use std::path::Path;

    /// That of the machine, or of the container if that is less.
    pub(super) fn memory() -> Option<u64> {
        let machine = rustix::system::sysinfo();
        let physical = machine.totalram as u64 * u64::from(machine.mem_unit);
        let groups = fs::read_to_string("/proc/self/cgroup").unwrap_or_default();
        let container = group_limit(Path::new("/sys/fs/cgroup"), &groups);
        container.into_iter().chain([physical]).min()
    }

    /// The least limit of the process's control group and of those above it, in cgroup v1 or v2.
    fn group_limit(root: &Path, groups: &str) -> Option<u64> {
        let find = |marker: &str| {
            groups
                .lines()
                .find_map(|line| Some(line.split_once(marker)?.1))
        };
        let (root, group, file) = match find(":memory:/") {
            Some(group) => (root.join("memory"), group, "memory.limit_in_bytes"),
            None => (root.to_owned(), find("0::/")?, "memory.max"),
        };
        let files = Path::new(group)
            .ancestors()
            .map(|folder| root.join(folder).join(file));
        files.filter_map(|path| number_in(&path)).min()
    }

    fn number_in(file: &Path) -> Option<u64> {
        fs::read_to_string(file).ok()?.trim().parse().ok()
    }

    #[test]
    fn the_tightest_control_group_counts() {
        let root = tempfile::tempdir().unwrap();
        let files = [
            ("a/b/memory.max", "max\n"),
            ("a/memory.max", "700\n"),
            ("memory/memory.limit_in_bytes", "500\n"),
        ];
        for (file, limit) in files {
            let path = root.path().join(file);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, limit).unwrap();
        }
        assert_eq!(group_limit(root.path(), "0::/a/b\n"), Some(700));
        assert_eq!(
            group_limit(root.path(), "4:memory:/docker/1\n0::/a\n"),
            Some(500)
        );
        assert_eq!(group_limit(root.path(), "0::/\n"), None);
    }
}

#[cfg(not(target_os = "linux"))]
mod system {
    pub(super) fn memory() -> Option<u64> {
        let mut system = sysinfo::System::new().ok()?;
        system.refresh_memory();
        Some(system.total_memory()).filter(|&bytes| bytes > 0)
    }
}
