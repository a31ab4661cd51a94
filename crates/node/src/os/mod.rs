//! The natives under node:os.

use std::net::IpAddr;

use gyre_engine::{ArrayBuffer, Binding, Cx, IntoJs, Result, binding};
use gyre_runtime::OrOsError;
use gyre_sys::{os, signal};

pub(crate) const BINDING: Binding = binding!(
    "os",
    [
        constants,
        system_names,
        memory,
        uptime,
        load_averages,
        parallelism,
        cpus,
        interfaces,
        current_user,
        priority,
        set_priority
    ]
);

fn constants(_: &mut Cx) -> Result<[Vec<(&'static str, i32)>; 3]> {
    Ok([os::ERRNO_CONSTANTS, signal::SIGNALS, os::DLOPEN_CONSTANTS].map(<[_]>::to_vec))
}

fn system_names(_: &mut Cx) -> Result<[String; 5]> {
    Ok(os::system_names())
}

fn memory(_: &mut Cx) -> Result<[u64; 2]> {
    Ok(os::memory())
}

fn uptime(_: &mut Cx) -> Result<f64> {
    Ok(os::uptime())
}

fn load_averages(_: &mut Cx) -> Result<[f64; 3]> {
    Ok(os::load_averages())
}

fn parallelism(_: &mut Cx) -> Result<usize> {
    Ok(std::thread::available_parallelism().map_or(1, usize::from))
}

fn cpus(_: &mut Cx) -> Result<Vec<(String, u64, [u64; 5])>> {
    Ok(os::processors().into_iter().map(|processor| (processor.model, processor.speed, processor.times)).collect())
}

fn interfaces(_: &mut Cx) -> Result<Vec<impl IntoJs + use<>>> {
    let describe = |interface: os::Interface| {
        let prefix = match interface.netmask {
            IpAddr::V4(mask) => mask.to_bits().leading_ones(),
            IpAddr::V6(mask) => mask.to_bits().leading_ones(),
        };
        let network = (interface.address.to_string(), interface.netmask.to_string(), prefix);
        let mac = interface.mac.map(|byte| format!("{byte:02x}")).join(":");
        (interface.name, network, mac, interface.is_loopback, interface.scope)
    };
    Ok(os::interfaces().or_os_error("getifaddrs")?.into_iter().map(describe).collect())
}

fn current_user(_: &mut Cx) -> Result<impl IntoJs + use<>> {
    let (user, group, names) = os::current_user().or_os_error("getpwuid_r")?;
    Ok((user, group, names.map(ArrayBuffer)))
}

fn priority(_: &mut Cx, pid: i32) -> Result<i32> {
    os::priority(pid).or_os_error("getpriority")
}

fn set_priority(_: &mut Cx, pid: i32, priority: i32) -> Result<()> {
    os::set_priority(pid, priority).or_os_error("setpriority")
}
