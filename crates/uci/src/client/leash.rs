//! Ending an engine, and whatever it has started, when this process ends in any way.

pub use system::Leash;

#[cfg(unix)]
mod system {
    use std::io;
    use std::os::unix::process::CommandExt;
    use std::process::{Child, Command, Stdio};

    use rustix::process::{Pid, Signal, kill_process_group};

    /// A shell that leads the engine's process group, and kills it once its pipe from here closes.
    /// The group also keeps Ctrl-C from the engine, whose death would look like a crash.
    #[derive(Debug)]
    pub struct Leash {
        /// None on a system without a shell, where the engine leads the group.
        watchdog: Option<Child>,
        group: Pid,
    }

    impl Leash {
        pub fn spawn(command: &mut Command) -> io::Result<(Child, Leash)> {
            let mut shell = Command::new("/bin/sh");
            shell.args(["-c", "trap '' HUP INT TERM; read _; kill -s KILL 0"]).env_clear();
            shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
            let watchdog = shell.process_group(0).spawn().ok();
            let leash =
                watchdog.map(|it| Leash { group: Pid::from_child(&it), watchdog: Some(it) });
            let child =
                command.process_group(Pid::as_raw(leash.as_ref().map(|it| it.group))).spawn()?;
            let leash =
                leash.unwrap_or_else(|| Leash { watchdog: None, group: Pid::from_child(&child) });
            Ok((child, leash))
        }
    }

    impl Drop for Leash {
        fn drop(&mut self) {
            // These fail only if the processes are gone already.
            let _ = kill_process_group(self.group, Signal::KILL);
            let _ = self.watchdog.as_mut().map(Child::wait);
        }
    }
}

#[cfg(windows)]
mod system {
    use std::io;
    use std::os::windows::{io::AsRawHandle, process::CommandExt};
    use std::process::{Child, Command};

    use win32job::{ExtendedLimitInfo, Job};

    /// Keeps Ctrl-C from the engine, whose death would look like a crash.
    const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;

    /// A job, whose processes Windows ends when its handle closes.
    #[derive(Debug)]
    pub struct Leash {
        _job: Job,
    }

    impl Leash {
        pub fn spawn(command: &mut Command) -> io::Result<(Child, Leash)> {
            let job =
                Job::create_with_limit_info(ExtendedLimitInfo::new().limit_kill_on_job_close());
            let job = job.map_err(io::Error::other)?;
            let child = command.creation_flags(CREATE_NEW_PROCESS_GROUP).spawn()?;
            // This fails for an engine that has exited already, which its pipes will show.
            let _ = job.assign_process(child.as_raw_handle() as isize);
            Ok((child, Leash { _job: job }))
        }
    }
}
