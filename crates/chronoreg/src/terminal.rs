//! Standard error: notices, and progress with time left as a bar on a terminal or as plain lines in a log.

use std::fmt::Display;
use std::io::{self, Write};
use std::sync::Mutex;
use std::time::Duration;

use chronoreg_api::{Notice, Observer, Severity, Spelling};
use indicatif::{HumanDuration, ProgressBar, ProgressFinish, ProgressStyle};

const FIRST_LINE: Duration = Duration::from_secs(2);
const LONGEST_SILENCE: Duration = Duration::from_secs(60);

/// Writes lines to standard error. Unlike `eprintln!` it does not mind a closed pipe, and it keeps
/// control characters in users' names from reaching the terminal.
pub fn tell(text: impl Display) {
    let text = Spelling::CommandLine.apply(&text.to_string());
    let _ = writeln!(io::stderr(), "{}", text.replace(|c: char| c.is_control() && c != '\n', " "));
}

/// Follows a workflow. Notices wait for the next long task, a [`flush`](Self::flush) or the end, so that
/// they come after what they are about. Ctrl-C ends the process, and every write is safe against that.
#[derive(Default)]
pub struct Terminal {
    notices: Mutex<Vec<Notice>>,
    task: Mutex<Option<Task>>,
}

impl Terminal {
    /// Takes the bar away.
    pub fn clear_progress(&self) {
        self.task.lock().expect("no holder panics").take();
    }

    /// Takes the bar away, and shows the notices so far.
    pub fn flush(&self) {
        self.clear_progress();
        for Notice { severity, text } in self.notices.lock().expect("no holder panics").drain(..) {
            tell(format_args!("{}: {text}", if severity == Severity::Note { "note" } else { "warning" }));
        }
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        self.flush();
    }
}

impl Observer for Terminal {
    fn progress(&self, name: &'static str, done: usize, total: usize) {
        if total == 0 {
            return self.flush();
        }
        self.task.lock().expect("no holder panics").get_or_insert_with(|| Task::new(name)).show(done, total);
    }

    fn notices(&self, notices: &[Notice]) {
        self.notices.lock().expect("no holder panics").extend_from_slice(notices);
    }
}

struct Task {
    bar: ProgressBar,
    next_line: Duration,
}

impl Task {
    fn new(name: &'static str) -> Self {
        let style = ProgressStyle::with_template("{msg} {bar:30} {percent}%, about {eta} left");
        let bar = ProgressBar::new(1).with_message(name).with_finish(ProgressFinish::AndClear);
        Self { bar: bar.with_style(style.expect("a valid template")), next_line: FIRST_LINE }
    }

    fn show(&mut self, done: usize, total: usize) {
        self.bar.set_length(total as u64);
        self.bar.set_position(done as u64);
        let spent = self.bar.elapsed();
        if self.bar.is_hidden() && spent >= self.next_line && (1..total).contains(&done) {
            self.next_line = spent + spent.min(LONGEST_SILENCE);
            let left = HumanDuration(spent.mul_f64((total - done) as f64 / done as f64));
            tell(format_args!("{}: {}%, about {left} left", self.bar.message(), 100 * done / total));
        }
    }
}
