//! What a process has used, as Linux tells it.

use std::time::Duration;

/// The unit of the times in `/proc`.
const CLOCK_TICK: Duration = Duration::from_millis(10);

/// The time that all its threads have spent on a core, the kernel's work for them included. Zero on other systems.
pub fn processor_time(process: u32) -> Duration {
    let stat = read(process, "stat");
    let after_name = stat.rsplit(')').next().unwrap_or_default();
    let user_and_system = after_name.split_whitespace().skip(11).take(2);
    CLOCK_TICK * user_and_system.filter_map(|ticks| ticks.parse::<u32>().ok()).sum()
}

/// The most memory that it has held, with the unit.
pub fn peak_resident(process: u32) -> String {
    read(process, "status").lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap_or("unknown").trim().into()
}

fn read(process: u32, file: &str) -> String {
    std::fs::read_to_string(format!("/proc/{process}/{file}")).unwrap_or_default()
}
