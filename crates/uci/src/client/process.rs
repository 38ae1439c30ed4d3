//! Starting an engine's process, and making sure that it ends.

use std::io;
use std::process::{Child, ChildStderr, ChildStdin, ChildStdout, Command, ExitStatus, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use super::leash::Leash;

pub type Streams = (ChildStdin, ChildStdout, ChildStderr);

/// A child process that does not outlive this value.
#[derive(Debug)]
pub struct Process {
    /// None once it has ended.
    child: Option<(Child, Leash)>,
    status: Option<ExitStatus>,
}

impl Process {
    pub fn spawn(mut command: Command) -> io::Result<(Process, Streams)> {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let (mut child, leash) = Leash::spawn(&mut command)?;
        let streams = (child.stdin.take(), child.stdout.take(), child.stderr.take());
        let process = Process { child: Some((child, leash)), status: None };
        match streams {
            (Some(input), Some(output), Some(errors)) => Ok((process, (input, output, errors))),
            _ => Err(io::Error::other("its standard streams are not connected")),
        }
    }

    /// Lets the process exit until `deadline`, then kills it. Gives its status if it exited itself.
    pub fn end(&mut self, deadline: Instant) -> Option<ExitStatus> {
        if let Some((mut child, leash)) = self.child.take() {
            self.status = wait_until(&mut child, deadline);
            drop(leash);
            // These fail only if it is gone already.
            let _ = child.kill();
            let _ = child.wait();
        }
        self.status
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.end(Instant::now());
    }
}

/// The standard library cannot wait for a process with a time-out.
fn wait_until(child: &mut Child, deadline: Instant) -> Option<ExitStatus> {
    loop {
        let status = child.try_wait().ok()?;
        if status.is_some() || Instant::now() >= deadline {
            return status;
        }
        thread::sleep(Duration::from_millis(2));
    }
}
