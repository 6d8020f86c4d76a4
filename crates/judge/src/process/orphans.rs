/// Catches the processes that slip out of a solver's process group, as daemons do, on Linux.
///
/// While this exists, they become children of the calling process. Dropping it kills every child
/// that the process has gained since, so it suits only a program that starts no others meanwhile.
/// On other systems it does nothing.
#[derive(Debug)]
#[must_use = "the orphans are killed when this is dropped"]
pub struct Orphans {
    #[cfg(target_os = "linux")]
    _adoption: linux::Adoption,
}

impl Orphans {
    /// Starts to catch them.
    pub fn adopt() -> Self {
        Self {
            #[cfg(target_os = "linux")]
            _adoption: linux::Adoption::begin(),
        }
    }
}

#[cfg(target_os = "linux")]
mod linux {
    use rustix::process::{
        Pid, Signal, WaitOptions, getpid, kill_process, set_child_subreaper, waitpid,
    };

    #[derive(Debug)]
    pub(super) struct Adoption {
        /// The children that are none of our business.
        spared: Vec<Pid>,
    }

    impl Adoption {
        pub(super) fn begin() -> Self {
            // If this is refused, process groups still catch all but daemons.
            let _ = set_child_subreaper(Some(getpid()));
            Self { spared: children() }
        }
    }

    impl Drop for Adoption {
        fn drop(&mut self) {
            // Each death hands us the next generation.
            loop {
                let mut orphans = children();
                orphans.retain(|pid| !self.spared.contains(pid));
                orphans.retain(|&pid| kill_process(pid, Signal::KILL).is_ok());
                if orphans.is_empty() {
                    break;
                }
                for pid in orphans {
                    let _ = waitpid(Some(pid), WaitOptions::empty());
                }
            }
            let _ = set_child_subreaper(None);
        }
    }

    fn children() -> Vec<Pid> {
        let all = procfs::process::all_processes().into_iter().flatten();
        let stats = all.filter_map(|process| process.ok()?.stat().ok());
        let ours = stats.filter(|stat| Pid::from_raw(stat.ppid) == Some(getpid()));
        ours.filter_map(|stat| Pid::from_raw(stat.pid)).collect()
    }
}
