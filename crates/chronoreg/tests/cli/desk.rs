//! Running the binary beside one small table.

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Output};

use tempfile::TempDir;

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_chronoreg");
pub const INFER: &str = "infer table.tsv --no-report -o out";

/// A folder with a small table, whose last gene is constant.
pub struct Desk(pub TempDir);

impl Desk {
    pub fn new() -> Self {
        let mut table =
            format!("id\tsymbol{}\n", (0..12).map(|step| format!("\t{}min", 5 * step)).collect::<String>());
        for (gene, phase) in [("g1\tMyc", 0.0), ("=g2\t@Fos", 0.7), ("g3\tJun", 2.0)] {
            let values = (0..12).map(|step| format!("\t{:.4}", 8.0 + (0.6 * f64::from(step) - phase).sin()));
            table += &format!("{gene}{}\n", values.collect::<String>());
        }
        let desk = Self(TempDir::new().unwrap());
        fs::write(desk.path("table.tsv"), format!("{table}g4\tFlat{}\n", "\t7.5".repeat(12))).unwrap();
        desk
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn list(&self, folder: &str) -> String {
        let entries = fs::read_dir(self.path(folder)).unwrap();
        let mut names: Vec<String> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names.join(" ")
    }

    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(PROGRAM);
        command.args(line.split(' ')).current_dir(&self.0);
        command
    }

    /// Runs a command line that must end with `status`, and returns all that it printed.
    pub fn run(&self, line: &str, status: i32) -> String {
        printed(self.command(line).output().unwrap(), status)
    }
}

pub fn printed(output: Output, status: i32) -> String {
    let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    assert_eq!(output.status.code(), Some(status), "{text}");
    text
}
