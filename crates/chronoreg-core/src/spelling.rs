//! Options in messages, as each interface spells them.
//!
//! A message names an option by a mark that holds its snake_case name: `⟦fdr⟧`, `⟦method=sde⟧` with a
//! value, or `⟦force=true⟧` for a switch. `⟦simulate()⟧` names a workflow.

/// The way in which an interface's users type an option.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spelling {
    /// `--min-score 0.5`
    CommandLine,
    /// `min_score=0.5`
    Python,
    /// `min_score = 0.5`
    R,
}

impl Spelling {
    /// `message` with every mark spelt out.
    pub fn apply(self, message: &str) -> String {
        let mut pieces = message.split('⟦');
        let mut spelt = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            match piece.split_once('⟧').and_then(|(mark, rest)| Some((self.mark(mark)?, rest))) {
                Some((option, rest)) => spelt.extend([option.as_str(), rest]),
                None => spelt.extend(["⟦", piece]),
            }
        }
        spelt
    }

    /// `None` if the brackets are part of a user's text.
    fn mark(self, mark: &str) -> Option<String> {
        let (name, value) = mark.split_once('=').map_or((mark, None), |(name, value)| (name, Some(value)));
        let (name, is_workflow) = name.strip_suffix("()").map_or((name, false), |name| (name, true));
        if name.is_empty() || !name.bytes().all(|b| b.is_ascii_lowercase() || b.is_ascii_digit() || b == b'_')
        {
            return None;
        }
        let name = self.name(name, is_workflow);
        Some(match (self, value) {
            (Self::CommandLine, _) if is_workflow => format!("`chronoreg {name}`"),
            (_, _) if is_workflow => format!("`{name}()`"),
            (Self::CommandLine, None | Some("true")) => format!("--{name}"),
            (Self::CommandLine, Some("false")) => format!("--no-{name}"),
            (Self::CommandLine, Some(value)) => format!("--{name} {value}"),
            (_, None) => format!("`{name}`"),
            (Self::Python, Some(value)) => format!("`{name}={}`", literal(value, "True", "False")),
            (Self::R, Some(value)) => format!("`{name} = {}`", literal(value, "TRUE", "FALSE")),
        })
    }

    fn name(self, name: &str, is_workflow: bool) -> String {
        match (self, name) {
            (Self::CommandLine, _) => name.replace('_', "-"),
            (Self::Python, "from") => "start".into(),
            (Self::Python, "tables") => "table".into(),
            (Self::R, "scan") => "scan_motifs".into(),
            (Self::R, "trace") => "trace_genes".into(),
            (Self::R, "screen") => "screen_knockouts".into(),
            (Self::R, "export") => "export_network".into(),
            (Self::R, "tables") => "result_table".into(),
            (Self::R, "compare") if is_workflow => "compare_series".into(),
            (Self::R, "series_by") => "series".into(),
            (Self::R, "time_column" | "replicate_column" | "batch_column") => name.replace("_column", ""),
            (_, "output") => "path".into(),
            _ => name.into(),
        }
    }
}

fn literal(value: &str, yes: &str, no: &str) -> String {
    match value {
        "true" => yes.into(),
        "false" => no.into(),
        number if number.parse::<f64>().is_ok() => number.into(),
        word => format!("{word:?}"),
    }
}

#[cfg(test)]
mod tests {
    use super::Spelling::{CommandLine, Python, R};

    #[test]
    fn each_interface_has_its_own_spelling() {
        for (mark, spelt) in [
            ("⟦min_score⟧", ["--min-score", "`min_score`", "`min_score`"]),
            (
                "⟦method=second-order⟧",
                ["--method second-order", "`method=\"second-order\"`", "`method = \"second-order\"`"],
            ),
            ("⟦fdr=0.05⟧", ["--fdr 0.05", "`fdr=0.05`", "`fdr = 0.05`"]),
            ("⟦force=true⟧", ["--force", "`force=True`", "`force = TRUE`"]),
            ("⟦report=false⟧", ["--no-report", "`report=False`", "`report = FALSE`"]),
            ("⟦from⟧", ["--from", "`start`", "`from`"]),
            ("⟦simulate()⟧", ["`chronoreg simulate`", "`simulate()`", "`simulate()`"]),
        ] {
            let message = format!("give {mark}, please");
            assert_eq!(
                [CommandLine, Python, R].map(|s| s.apply(&message)),
                spelt.map(|s| format!("give {s}, please"))
            );
        }
    }

    #[test]
    fn brackets_in_users_names_are_kept() {
        assert_eq!(CommandLine.apply("⟦Gene A⟧ and ⟦ have no ⟦time⟧⟧"), "⟦Gene A⟧ and ⟦ have no --time⟧");
    }
}
