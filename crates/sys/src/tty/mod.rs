//! Terminal size and raw mode.

use std::io;
use std::os::fd::{OwnedFd, RawFd};
use std::sync::{Mutex, MutexGuard, PoisonError};

use rustix::termios::{
    ControlModes, InputModes, LocalModes, OptionalActions, OutputModes, SpecialCodeIndex, Termios, tcgetattr,
    tcgetwinsize, tcsetattr,
};

use crate::net::borrow_numbered;

/// A terminal in raw mode, with the settings to go back to.
struct RawTerminal {
    device: u64,
    /// Our own copy, since the program may close the original.
    terminal: OwnedFd,
    original: Termios,
}

static RAW_TERMINALS: Mutex<Vec<RawTerminal>> = Mutex::new(Vec::new());

fn raw_terminals() -> MutexGuard<'static, Vec<RawTerminal>> {
    RAW_TERMINALS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Columns and rows.
pub fn window_size(fd: RawFd) -> io::Result<(u16, u16)> {
    let size = tcgetwinsize(borrow_numbered(fd)?)?;
    Ok((size.ws_col, size.ws_row))
}

/// Raw mode as Node has it: keys arrive one by one, unechoed and without signals, while output still turns a line
/// feed into a new line.
pub fn set_raw_mode(fd: RawFd, raw: bool) -> io::Result<()> {
    let fd = borrow_numbered(fd)?;
    let device = rustix::fs::fstat(fd)?.st_rdev;
    let mut terminals = raw_terminals();
    match (terminals.iter().position(|known| known.device == device), raw) {
        (Some(index), false) => tcsetattr(fd, OptionalActions::Drain, &terminals.swap_remove(index).original)?,
        (None, true) => {
            crate::signal::tidy_up_before_dying()?;
            let (terminal, original) = (fd.try_clone_to_owned()?, tcgetattr(fd)?);
            tcsetattr(fd, OptionalActions::Drain, &without_line_editing(original.clone()))?;
            terminals.push(RawTerminal { device, terminal, original });
        }
        _ => {}
    }
    Ok(())
}

fn without_line_editing(mut settings: Termios) -> Termios {
    settings.input_modes -=
        InputModes::BRKINT | InputModes::ICRNL | InputModes::INPCK | InputModes::ISTRIP | InputModes::IXON;
    settings.output_modes |= OutputModes::ONLCR;
    settings.control_modes |= ControlModes::CS8;
    settings.local_modes -= LocalModes::ECHO | LocalModes::ICANON | LocalModes::IEXTEN | LocalModes::ISIG;
    settings.special_codes[SpecialCodeIndex::VMIN] = 1;
    settings.special_codes[SpecialCodeIndex::VTIME] = 0;
    settings
}

/// Takes every terminal out of raw mode.
pub fn restore_terminals() {
    restore(&mut raw_terminals());
}

/// Neither waits nor allocates, since the thread that was interrupted may hold the lock.
pub(crate) fn restore_terminals_in_handler() {
    if let Ok(mut terminals) = RAW_TERMINALS.try_lock() {
        restore(&mut terminals);
    }
}

fn restore(terminals: &mut Vec<RawTerminal>) {
    for RawTerminal { terminal, original, .. } in terminals.drain(..) {
        // A terminal that has hung up needs no restoring.
        let _ = tcsetattr(terminal, OptionalActions::Now, &original);
    }
}
