//! How much memory is really free.

use crate::count::{MIB, THREAD_BYTES};
use std::fs::read_to_string;
use std::path::Path;

/// The bytes that this process could use without swapping or passing its container's limit.
pub fn free_memory() -> usize {
    let mut system = sysinfo::System::new();
    system.refresh_memory();
    // On macOS, "available" includes the pages that other programs are working in.
    let available = match cfg!(target_os = "macos") {
        true => system.total_memory().saturating_sub(system.used_memory()),
        false => system.available_memory(),
    };
    // A system that will not say is assumed to have a little.
    let available = Some(available).filter(|&bytes| bytes > 0).unwrap_or(1 << 30);
    let groups = read_to_string("/proc/self/cgroup").unwrap_or_default();
    let room = room_in_groups(&groups, Path::new("/sys/fs/cgroup")).unwrap_or(u64::MAX);
    let free = usize::try_from(available.min(room)).unwrap_or(usize::MAX);
    // Windows has no such limit, and would commit all the memory that the probe maps.
    if cfg!(unix) { within_address_space(free) } else { free }
}

/// A limit on address space, as from `ulimit -v`, shows only when it is met.
fn within_address_space(free: usize) -> usize {
    let mut granted = free;
    while granted > MIB && memmap2::MmapMut::map_anon(granted).is_err() {
        granted -= granted / 8;
    }
    let for_threads = if granted < free { granted / 4 + THREAD_BYTES } else { 0 };
    granted - for_threads.min(granted / 2)
}

/// The least room in any of Linux's control groups round this process. A container sets its limit
/// on the outermost, and Slurm on one further in.
fn room_in_groups(groups: &str, mount: &Path) -> Option<u64> {
    let room = |line: &str| {
        let (controllers, path) = line.split_once(':')?.1.split_once(':')?;
        // Past `high` a process crawls, and past `max` it is killed. What a group uses beyond `used`
        // is file cache, which gives way.
        let (mount, limits, used): (_, &[&str], _) = match controllers {
            "" => (mount.to_owned(), &["memory.max", "memory.high"], "anon "),
            "memory" => (mount.join("memory"), &["memory.limit_in_bytes"], "total_rss "),
            _ => return None,
        };
        let room_in = |group: &Path| {
            let read = |name: &str| read_to_string(mount.join(group).join(name)).ok();
            let limit: u64 = limits.iter().filter_map(|it| read(it)?.trim().parse().ok()).min()?;
            let statistics = read("memory.stat").unwrap_or_default();
            let used = statistics.lines().find_map(|line| line.strip_prefix(used)?.parse().ok());
            Some(limit.saturating_sub(used.unwrap_or(0)))
        };
        Path::new(path.trim_start_matches('/')).ancestors().filter_map(room_in).min()
    };
    groups.lines().filter_map(room).min()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tightest_group_counts_in_either_version() {
        let mount = tempfile::tempdir().unwrap();
        for (path, text) in [
            ("memory.max", "9000\n"),
            ("job/memory.max", "5000\n"),
            ("job/memory.stat", "anon 1000\nfile 3000\n"),
            ("job/step/memory.max", "max\n"),
            ("job/step/memory.high", "max\n"),
            ("job/slowed/memory.max", "max\n"),
            ("job/slowed/memory.high", "3000\n"),
            ("memory/memory.limit_in_bytes", "700\n"),
            ("memory/memory.stat", "rss 1\ntotal_rss 200\n"),
        ] {
            let path = mount.path().join(path);
            std::fs::create_dir_all(path.parent().unwrap()).unwrap();
            std::fs::write(path, text).unwrap();
        }
        let room = |groups| room_in_groups(groups, mount.path());
        assert_eq!(room("0::/job/step\n"), Some(4000));
        assert_eq!(room("0::/job/slowed\n"), Some(3000));
        assert_eq!(room("0::/\n"), Some(9000));
        assert_eq!(room("5:cpu:/job\n4:memory:/docker/unseen\n"), Some(500));
        assert_eq!(room(""), None);
    }
}
