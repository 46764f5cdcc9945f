//! Ties an engine, and whatever it starts, to the life of the runner.
//!
//! The tie holds even if the runner is killed outright. It also keeps the terminal's Ctrl-C from
//! the engine, whose death would otherwise be scored as a crash.

use std::io;
use std::process::{Child, Command};

/// Kills the engine and its descendants when it is dropped.
#[cfg(unix)]
pub(super) struct Leash {
    /// Leads the engine's process group, and kills it when the pipe from the runner closes.
    guard: Child,
}

#[cfg(unix)]
impl Leash {
    pub fn spawn(command: &mut Command) -> io::Result<(Child, Self)> {
        use std::os::unix::process::CommandExt;
        use std::process::Stdio;

        // On macOS a process started by another thread can inherit a pipe that is being made.
        static ONE_AT_A_TIME: std::sync::Mutex<()> = std::sync::Mutex::new(());
        let _turn = ONE_AT_A_TIME.lock();
        let mut guard = Command::new("/bin/sh");
        guard.args(["-c", "trap '' HUP INT TERM; read line; kill -s KILL 0"]).process_group(0);
        let leash = Self { guard: guard.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn()? };
        Ok((command.process_group(leash.guard.id().cast_signed()).spawn()?, leash))
    }
}

#[cfg(unix)]
impl Drop for Leash {
    fn drop(&mut self) {
        // Waiting closes the guard's input first.
        let _ = self.guard.wait();
    }
}

/// Kills the engine and its descendants when it is dropped.
#[cfg(windows)]
pub(super) struct Leash {
    _job: win32job::Job,
}

#[cfg(windows)]
impl Leash {
    pub fn spawn(command: &mut Command) -> io::Result<(Child, Self)> {
        use std::os::windows::{io::AsRawHandle, process::CommandExt};

        const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
        let mut limits = win32job::ExtendedLimitInfo::new();
        let job = win32job::Job::create_with_limit_info(limits.limit_kill_on_job_close())?;
        let mut child = command.creation_flags(CREATE_NEW_PROCESS_GROUP).spawn()?;
        job.assign_process(child.as_raw_handle() as isize).or_else(|error| match child.try_wait() {
            Ok(Some(_)) => Ok(()),
            _ => child.kill().and(Err(error.into())),
        })?;
        Ok((child, Self { _job: job }))
    }
}
