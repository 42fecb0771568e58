//! Making sure that no engine outlives this program, even if this program is killed.
//!
//! A guard also keeps the terminal's Ctrl-C from the engine, whose death by it would look like a crash.

pub use platform::Guard;

#[cfg(unix)]
mod platform {
    use std::io;
    use std::os::unix::process::CommandExt;
    use std::process::{Child, Command, Stdio};

    /// A shell that leads the engine's process group, and kills the group when its input closes. The system closes
    /// that input however this program ends, and the group includes whatever a wrapper script has started.
    #[derive(Debug)]
    pub struct Guard(Child);

    impl Guard {
        pub fn spawn(program: &mut Command) -> io::Result<(Child, Self)> {
            let shell = Command::new("/bin/sh")
                .args(["-c", "trap '' HUP INT TERM; read line; kill -s KILL 0"])
                .process_group(0)
                .stdin(Stdio::piped())
                .stdout(Stdio::null())
                .stderr(Stdio::null())
                .spawn();
            let guard = Self(shell.map_err(|error| io::Error::other(format!("/bin/sh: {error}")))?);
            let child = program.process_group(guard.0.id() as i32).spawn()?;
            Ok((child, guard))
        }
    }

    impl Drop for Guard {
        fn drop(&mut self) {
            // Waiting closes the shell's input first.
            let _ = self.0.wait();
        }
    }
}

#[cfg(windows)]
mod platform {
    use std::io;
    use std::os::windows::io::AsRawHandle;
    use std::os::windows::process::CommandExt;
    use std::process::{Child, Command};

    use win32job::{ExtendedLimitInfo, Job};

    const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;

    /// A job whose processes the system ends when its handle closes.
    #[derive(Debug)]
    pub struct Guard {
        _job: Job,
    }

    impl Guard {
        pub fn spawn(program: &mut Command) -> io::Result<(Child, Self)> {
            let job = Job::create_with_limit_info(ExtendedLimitInfo::new().limit_kill_on_job_close())
                .map_err(io::Error::other)?;
            let mut child = program.creation_flags(CREATE_NEW_PROCESS_GROUP).spawn()?;
            if let Err(error) = job.assign_process(child.as_raw_handle() as isize) {
                let _ = child.kill();
                return Err(io::Error::other(error));
            }
            Ok((child, Self { _job: job }))
        }
    }
}

#[cfg(not(any(unix, windows)))]
mod platform {
    use std::io;
    use std::process::{Child, Command};

    #[derive(Debug)]
    pub struct Guard;

    impl Guard {
        pub fn spawn(program: &mut Command) -> io::Result<(Child, Self)> {
            Ok((program.spawn()?, Self))
        }
    }
}
