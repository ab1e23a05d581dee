//! The real binary, running.

use std::process::{ExitStatus, Stdio};

use rustix::process::{Pid, Signal, kill_process};
use tokio::io::{AsyncBufReadExt, BufReader};
use tokio::process::{Child, Command};
use tokio::sync::watch;
use tokio::time::timeout;

use super::PATIENCE;

pub const BINARY: &str = env!("CARGO_BIN_EXE_sawbones");

/// Killed when dropped.
pub struct Bot {
    child: Child,
    log: watch::Receiver<String>,
}

impl Bot {
    pub fn spawn(command: &mut Command) -> Self {
        let mut child = command.stdin(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
        let mut lines = BufReader::new(child.stderr.take().unwrap()).lines();
        let (writer, log) = watch::channel(String::new());
        tokio::spawn(async move {
            while let Ok(Some(line)) = lines.next_line().await {
                writer.send_modify(|log| log.extend([&line, "\n"]));
            }
        });
        Self { child, log }
    }

    pub fn pid(&self) -> Pid {
        Pid::from_raw(self.child.id().unwrap().cast_signed()).unwrap()
    }

    pub fn signal(&self, signal: Signal) {
        kill_process(self.pid(), signal).unwrap();
    }

    pub async fn logs(&self, words: &str) {
        let mut log = self.log.clone();
        let seen = timeout(PATIENCE, log.wait_for(|log| log.contains(words))).await;
        let seen = seen.is_ok_and(|found| found.is_ok());
        assert!(seen, "expected {words:?} in the log:\n{}", *self.log.borrow());
    }

    /// Waits for it to exit, and gives its whole log.
    pub async fn ended(mut self) -> (ExitStatus, String) {
        let status = timeout(PATIENCE, self.child.wait()).await.expect("it did not exit").unwrap();
        while self.log.changed().await.is_ok() {}
        (status, self.log.borrow().clone())
    }

    /// Stops it as a service manager would, and gives its log.
    pub async fn stop(self) -> String {
        self.signal(Signal::TERM);
        let (status, log) = self.ended().await;
        assert_eq!(status.code(), Some(0), "{log}");
        log
    }

    pub async fn kill(self) {
        self.signal(Signal::KILL);
        self.ended().await;
    }
}
