//! The memory that a container, or a service manager, allows this process: cgroups(7), versions 1 and 2.

use std::fs::read_to_string;
use std::path::Path;

/// Version 1 writes "no limit" as a number just under 2^63.
const UNLIMITED: u64 = 1 << 62;

/// In bytes.
#[derive(Debug, PartialEq, Eq)]
pub struct MemoryAllowance {
    pub limit: u64,
    pub used: u64,
}

/// Of the tightest of this process's group and those above it. `None` if none has a limit.
pub fn memory_allowance() -> Option<MemoryAllowance> {
    allowance_in(Path::new("/sys/fs/cgroup"), &read_to_string("/proc/self/cgroup").ok()?)
}

fn allowance_in(mounts: &Path, memberships: &str) -> Option<MemoryAllowance> {
    let group_of = |controller| {
        memberships.lines().find_map(|line| {
            let (controllers, group) = line.split_once(':')?.1.split_once(":/")?;
            controllers.split(',').any(|name| name == controller).then_some(Path::new(group))
        })
    };
    let (mount, group, limit, used) = match group_of("memory") {
        Some(group) => (mounts.join("memory"), group, "memory.limit_in_bytes", "memory.usage_in_bytes"),
        None => (mounts.into(), group_of("")?, "memory.max", "memory.current"),
    };
    // A container may see the host's name for its group, and have that group at the top of the mount.
    let allowances = group.ancestors().filter_map(|group| {
        let read = |name| read_to_string(mount.join(group).join(name)).ok()?.trim().parse().ok();
        Some(MemoryAllowance { limit: read(limit).filter(|&limit| limit < UNLIMITED)?, used: read(used)? })
    });
    allowances.min_by_key(|allowance| allowance.limit)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn allowance(memberships: &str, files: &[(&str, &str)]) -> Option<(u64, u64)> {
        let mounts = tempfile::tempdir().unwrap();
        for (name, text) in files {
            let path = mounts.path().join(name);
            std::fs::create_dir_all(path.parent().unwrap()).unwrap();
            std::fs::write(path, format!("{text}\n")).unwrap();
        }
        allowance_in(mounts.path(), memberships).map(|allowance| (allowance.limit, allowance.used))
    }

    #[test]
    fn the_tightest_group_on_the_way_up_counts() {
        let files = [
            ("a/memory.max", "500"),
            ("a/memory.current", "70"),
            ("a/b/memory.max", "900"),
            ("a/b/memory.current", "60"),
            ("a/b/c/memory.max", "max"),
            ("a/b/c/memory.current", "50"),
        ];
        assert_eq!(allowance("0::/a/b/c\n", &files), Some((500, 70)));
        assert_eq!(allowance("0::/\n", &files), None);
    }

    #[test]
    fn version_1_is_read_under_the_hosts_name_for_the_group() {
        let memberships = "4:memory:/docker/abc\n1:cpu,cpuacct:/\n0::/\n";
        let files = |limit| [("memory/memory.limit_in_bytes", limit), ("memory/memory.usage_in_bytes", "70")];
        assert_eq!(allowance(memberships, &files("500")), Some((500, 70)));
        assert_eq!(allowance(memberships, &files("9223372036854771712")), None);
    }
}
