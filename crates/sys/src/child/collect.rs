//! Feeds a child and gathers its output while this thread does nothing else.

use std::io::{self, ErrorKind};
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::Errno;

use super::{Child, Exit, Spawned};
use crate::net::{Descriptor, FileKind, Outbox};

pub struct Limits {
    pub timeout: Option<Duration>,
    /// For all pipes together.
    pub output_bytes: usize,
    /// Sent when a limit is passed.
    pub kill_signal: i32,
}

pub struct Collected {
    pub exit: Exit,
    /// By the child's descriptor number.
    pub output: Vec<Vec<u8>>,
    /// `ETIMEDOUT` or `ENOBUFS` for a limit, or the first failure of a pipe.
    pub error: Option<io::Error>,
}

struct Pipe {
    number: usize,
    socket: Descriptor,
    input: Outbox,
    is_readable: bool,
}

struct Collector<'a> {
    child: &'a Child,
    is_running: bool,
    pipes: Vec<Pipe>,
    output: Vec<Vec<u8>>,
    pipe_error: Option<io::Error>,
}

impl Spawned {
    /// Writes `input` to the child's standard input, if that is a pipe, and waits for the child and its pipes.
    pub fn collect(self, input: &[u8], limits: &Limits) -> io::Result<Collected> {
        let output = vec![Vec::new(); self.pipes.len()];
        let pipes = self.pipes.into_iter().enumerate().filter_map(|(number, socket)| {
            let socket = Descriptor::new(socket?, FileKind::UnixSocket);
            Some(Pipe { number, socket, input: Outbox::default(), is_readable: number > 0 })
        });
        let mut collector =
            Collector { child: &self.child, is_running: true, pipes: pipes.collect(), output, pipe_error: None };
        let stopped_by = collector.run(input, limits).err();
        if stopped_by.is_some() && self.child.kill(limits.kill_signal).is_err() {
            self.child.kill(libc::SIGKILL)?;
        }
        let Collector { output, pipe_error, pipes, .. } = collector;
        drop(pipes);
        Ok(Collected { exit: self.child.wait()?, output, error: stopped_by.or(pipe_error) })
    }
}

impl Pipe {
    fn feed(&mut self, input: &[u8]) -> io::Result<()> {
        self.input.send(&self.socket, input)?;
        if self.input.is_empty() {
            // This fails only if the child has closed its end, which serves as well.
            let _ = self.socket.shutdown_writing();
        }
        Ok(())
    }

    fn exchange(&mut self, output: &mut Vec<u8>) -> io::Result<()> {
        if !self.is_readable {
            return self.feed(&[]);
        }
        let mut buffer = [0; 65536];
        match self.socket.read(&mut buffer) {
            Ok(count @ 1..) => output.extend_from_slice(&buffer[..count]),
            Err(error) if error.kind() == ErrorKind::WouldBlock => {}
            ended => {
                self.is_readable = false;
                ended?;
            }
        }
        Ok(())
    }
}

impl Collector<'_> {
    fn run(&mut self, input: &[u8], limits: &Limits) -> io::Result<()> {
        let deadline = limits.timeout.and_then(|timeout| Instant::now().checked_add(timeout));
        if let Some(stdin) = self.pipes.iter_mut().find(|pipe| pipe.number == 0) {
            self.pipe_error = stdin.feed(input).err();
        }
        loop {
            self.pipes.retain(|pipe| pipe.is_readable || !pipe.input.is_empty());
            if !self.is_running && self.pipes.is_empty() {
                return Ok(());
            }
            let ready = self.wait(deadline)?;
            for (pipe, _) in self.pipes.iter_mut().zip(ready).filter(|(_, is_ready)| *is_ready) {
                if let Err(error) = pipe.exchange(&mut self.output[pipe.number]) {
                    self.pipe_error.get_or_insert(error);
                }
            }
            if self.output.iter().map(Vec::len).sum::<usize>() > limits.output_bytes {
                return Err(Errno::NOBUFS.into());
            }
        }
    }

    /// Whether each pipe is ready.
    fn wait(&mut self, deadline: Option<Instant>) -> io::Result<Vec<bool>> {
        let remaining = deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()));
        if remaining == Some(Duration::ZERO) {
            return Err(Errno::TIMEDOUT.into());
        }
        let events = |pipe: &Pipe| if pipe.is_readable { PollFlags::IN } else { PollFlags::OUT };
        let mut watched: Vec<_> = self.pipes.iter().map(|pipe| PollFd::new(&pipe.socket, events(pipe))).collect();
        if self.is_running {
            watched.push(PollFd::new(self.child, PollFlags::IN));
        }
        match poll(&mut watched, remaining.and_then(|remaining| Timespec::try_from(remaining).ok()).as_ref()) {
            Ok(_) | Err(Errno::INTR) => {}
            Err(errno) => return Err(errno.into()),
        }
        let mut ready: Vec<_> = watched.iter().map(|entry| !entry.revents().is_empty()).collect();
        if self.is_running {
            self.is_running = ready.pop() == Some(false);
        }
        Ok(ready)
    }
}
