//! Which table `--optimal --memory` takes.

use std::fs;

use anyhow::bail;
use bytesize::ByteSize;

use crate::cube::CosetPlan;

/// What the program takes beside the table: itself, the small tables, and the buffers of a build.
const OVERHEAD: usize = 48_000_000;

pub fn size(text: &str) -> Result<ByteSize, String> {
    match text.parse() {
        Ok(size) if size >= needed(CosetPlan::SMALLEST, 0) => Ok(size),
        _ => Err(format!(
            "give a size of at least {}, with its unit, such as 2GB",
            typed(needed(CosetPlan::SMALLEST, 0))
        )),
    }
}

/// The largest table that fits in `limit` together with `other` bytes of tables. One that this computer has no room for
/// is refused, since the system would allow it and then end the program halfway through the build.
pub fn plan(limit: ByteSize, other: usize) -> anyhow::Result<CosetPlan> {
    plan_given(limit, other, available())
}

fn plan_given(limit: ByteSize, other: usize, available: Option<ByteSize>) -> anyhow::Result<CosetPlan> {
    let within = |limit: ByteSize| {
        CosetPlan::within(usize::try_from(limit.0).unwrap_or(usize::MAX).saturating_sub(OVERHEAD + other))
    };
    let Some(plan) = within(limit) else {
        bail!("with --tables large, --memory must be at least {}", typed(needed(CosetPlan::SMALLEST, other)));
    };
    if let Some(available) = available.filter(|&available| available < needed(plan, other)) {
        let advice = within(available).map(|plan| format!(". Try --memory {}", typed(needed(plan, other))));
        let (table, available) = (ByteSize(plan.bytes as u64).display().si(), available.display().si());
        bail!("that --memory takes a table of {table}, but only {available} is free{}", advice.unwrap_or_default());
    }
    Ok(plan)
}

fn needed(plan: CosetPlan, other: usize) -> ByteSize {
    ByteSize((plan.bytes + OVERHEAD + other) as u64)
}

/// As it would be given to `--memory`, rounded up.
fn typed(size: ByteSize) -> String {
    format!("{}MB", size.0.div_ceil(1_000_000))
}

/// What Linux could give without swapping, within a container's limit. Other systems swap instead of ending a program.
fn available() -> Option<ByteSize> {
    let summary = fs::read_to_string("/proc/meminfo").ok()?;
    let kibibytes = summary.lines().find_map(|line| line.strip_prefix("MemAvailable:")?.strip_suffix("kB"))?;
    let free = ByteSize::kib(kibibytes.trim().parse().ok()?);
    let limit = fs::read_to_string("/sys/fs/cgroup/memory.max").ok().and_then(|text| text.trim().parse().ok());
    Some(limit.map_or(free, |limit| free.min(ByteSize(limit))))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn megabytes(limit: &str, other: usize, free: Option<u64>) -> Result<usize, String> {
        let plan = plan_given(size(limit)?, other * 1_000_000, free.map(ByteSize::mb));
        plan.map(|plan| plan.bytes / 1_000_000).map_err(|error| error.to_string())
    }

    #[test]
    fn the_table_leaves_room_for_the_program_and_other_tables() {
        for (limit, other, table) in
            [("77MB", 0, 29), ("512MB", 0, 464), ("1GB", 0, 928), ("2GB", 0, 1856), ("2GB", 300, 928)]
        {
            assert_eq!(megabytes(limit, other, None), Ok(table));
        }
    }

    #[test]
    fn a_refusal_names_a_size_that_works() {
        assert!(megabytes("76MB", 0, None).unwrap_err().contains("at least 77MB"));
        assert!(megabytes("100MB", 300, None).unwrap_err().contains("at least 377MB"));
        assert!(megabytes("4GB", 0, Some(3000)).unwrap_err().ends_with("only 3.0 GB is free. Try --memory 1904MB"));
        assert_eq!(megabytes("1904MB", 0, Some(3000)), Ok(1856));
        assert!(megabytes("2GB", 0, Some(50)).unwrap_err().ends_with("is free"));
    }
}
