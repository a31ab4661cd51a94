//! The processors, as `/proc` and `/sys` describe them.

use std::fs::read_to_string;

use super::field;

pub struct Processor {
    pub model: String,
    /// In MHz; 0 where the kernel does not say.
    pub speed: u64,
    /// Milliseconds spent in user code, in niced code, in the kernel, idle, and on interrupts.
    pub times: [u64; 5],
}

pub fn processors() -> Vec<Processor> {
    let descriptions = read_to_string("/proc/cpuinfo").unwrap_or_default();
    let usage = read_to_string("/proc/stat").unwrap_or_default();
    let tick = 1000 / rustix::param::clock_ticks_per_second();
    let describe = |line: &str| {
        let (number, ticks) = line.strip_prefix("cpu")?.split_once(' ').filter(|(number, _)| !number.is_empty())?;
        let ticks: Vec<u64> = ticks.split(' ').filter_map(|count| count.parse().ok()).collect();
        let &[user, nice, system, idle, _waiting, interrupts, ..] = ticks.as_slice() else { return None };
        let description = descriptions.split("\n\n").find(|block| field(block, "processor") == Some(number));
        let kilohertz = read_to_string(format!("/sys/devices/system/cpu/cpu{number}/cpufreq/scaling_cur_freq"));
        Some(Processor {
            model: description.and_then(|block| field(block, "model name")).unwrap_or("unknown").to_owned(),
            speed: kilohertz.ok().and_then(|text| text.trim().parse::<u64>().ok()).unwrap_or(0) / 1000,
            times: [user, nice, system, idle, interrupts].map(|count| count * tick),
        })
    };
    usage.lines().filter_map(describe).collect()
}
