//! How much memory the system would let the program use.

use crate::session::{Limit, STACK_BYTES};
use std::path::Path;
use std::sync::LazyLock;

/// Each thread has caches of its own, so the default counts once for so many.
const CORES_TO_A_DEFAULT: usize = 16;

fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

/// In MiB. It is higher on many cores and in a Slurm job that was given more, and lower on a small machine,
/// so that it is met before the system kills the program.
pub fn default_limit() -> u64 {
    static DEFAULT: LazyLock<u64> = LazyLock::new(|| {
        let usual = Limit::Memory.default_value() * cores().div_ceil(CORES_TO_A_DEFAULT) as u64;
        let Some(bytes) = *AVAILABLE else { return usual };
        let most = ((bytes >> 20) * 2 / 3).max(1);
        if allocation().is_some() { most } else { most.min(usual) }
    });
    *DEFAULT
}

/// 0 for every core, unless their stacks would take too many of the addresses that `ulimit` leaves.
pub fn default_threads() -> usize {
    let most = ULIMIT.map(|bytes| (bytes / STACK_BYTES as u64).max(1) as usize);
    most.filter(|&most| most < cores()).unwrap_or(0)
}

/// The bytes that Slurm has given this job on its node. `--mem=0` asks for all that there is.
fn allocation() -> Option<u64> {
    let variable = |name: &str| std::env::var(name).ok()?.parse::<u64>().ok();
    let by_cpu =
        || Some(variable("SLURM_MEM_PER_CPU")?.saturating_mul(variable("SLURM_CPUS_ON_NODE").unwrap_or(1)));
    let mebibytes = variable("SLURM_MEM_PER_NODE").or_else(by_cpu)?;
    Some(if mebibytes == 0 { u64::MAX } else { mebibytes.saturating_mul(1 << 20) })
}

/// The use at which work that was told to stop at `limit` bytes can be waited for no longer.
pub fn point_of_no_return(limit: u64) -> u64 {
    let generous = limit.saturating_mul(2).saturating_add(1 << 30);
    AVAILABLE.map(|bytes| bytes / 10 * 9).filter(|&bytes| bytes > limit).map_or(generous, |b| b.min(generous))
}

/// Stacks and the allocator reserve addresses that they never touch.
const ADDRESSES_PER_RESIDENT_BYTE: u64 = 3;

/// The least of the machine's memory, the quotas of control groups and of Slurm, and what `ulimit` leaves. Linux only.
static AVAILABLE: LazyLock<Option<u64>> = LazyLock::new(|| {
    let read = |path: &Path| std::fs::read_to_string(path).ok();
    let sizes = read("/proc/meminfo".as_ref()).unwrap_or_default();
    let machine = first_number_after("MemTotal:", &sizes).map(|kibibytes| kibibytes << 10);
    let groups = read("/proc/self/cgroup".as_ref()).unwrap_or_default();
    let quotas = quota_files(&groups).into_iter().filter_map(|path| read(&path)?.trim().parse().ok());
    quotas.chain(machine).chain(*ULIMIT).chain(allocation()).min()
});

static ULIMIT: LazyLock<Option<u64>> = LazyLock::new(|| {
    let caps = std::fs::read_to_string("/proc/self/limits").unwrap_or_default();
    let caps =
        ["Max address space", "Max data size"].into_iter().filter_map(|name| first_number_after(name, &caps));
    caps.min().map(|bytes| bytes / ADDRESSES_PER_RESIDENT_BYTE)
});

fn first_number_after(label: &str, text: &str) -> Option<u64> {
    text.lines().find_map(|line| line.strip_prefix(label))?.split_whitespace().next()?.parse().ok()
}

/// The files that may hold a quota of memory, given the text of /proc/self/cgroup.
fn quota_files(groups: &str) -> Vec<std::path::PathBuf> {
    let of_line = |line: &str| {
        let (controllers, group) = line.split_once(':')?.1.split_once(":/")?;
        let (root, file) = match controllers {
            "" => ("/sys/fs/cgroup", "memory.max"),
            "memory" => ("/sys/fs/cgroup/memory", "memory.limit_in_bytes"),
            _ => return None,
        };
        Some(Path::new(group).ancestors().map(|g| Path::new(root).join(g).join(file)).collect::<Vec<_>>())
    };
    groups.lines().filter_map(of_line).flatten().collect()
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn a_quota_is_looked_for_in_every_enclosing_group() {
        let expected = [
            "/sys/fs/cgroup/memory/memory.limit_in_bytes",
            "/sys/fs/cgroup/slurm/job_7/memory.max",
            "/sys/fs/cgroup/slurm/memory.max",
            "/sys/fs/cgroup/memory.max",
        ];
        assert_eq!(quota_files("5:cpu:/a\n4:memory:/\n0::/slurm/job_7\n"), expected.map(Path::new));
    }
}
