//! The top of the page: the verdict, and how the input was read.

use std::collections::BTreeSet;
use std::fmt::{self, Display, Formatter};
use std::path::Path;

use chronoreg_core::data::Sign;
use chronoreg_core::markup::escaped;
use chronoreg_core::model::{Model, Support};
use chronoreg_core::settings::Method;
use chronoreg_core::{Severity, Spelling};
use chronoreg_io::result::Run;

pub(super) struct Opening<'a>(pub &'a Run);

impl Display for Opening<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let Run { model, reading } = self.0;
        let table = reading.inputs.iter().find(|input| input.role == "expression");
        let name = escaped(table.map_or("", |input| file_name(&input.name)));
        writeln!(f, "<title>{name} · chronoreg</title></head><body>")?;
        f.write_str(include_str!("bar.html"))?;
        writeln!(
            f,
            "<main><header><h1>Gene regulatory network</h1><p>Inferred from <b>{name}</b> by the \
             <code>{}</code> method · chronoreg {}</p></header>",
            model.settings.method.name(),
            env!("CARGO_PKG_VERSION"),
        )?;
        verdict(f, model)?;
        self.reading(f)
    }
}

impl Opening<'_> {
    /// The page is meant to be sent on, so it names files without the folders of its author.
    fn about_input(&self, text: &str) -> String {
        let paths = self.0.reading.inputs.iter().map(|input| &input.name);
        prose(&paths.fold(text.to_owned(), |text, path| text.replace(path, file_name(path))))
    }

    fn reading(&self, f: &mut Formatter) -> fmt::Result {
        f.write_str("<section id=\"input\"><h2>How the input was read</h2><div class=\"pair\"><dl>")?;
        for facts in self.0.reading.facts.chunk_by(|a, b| a.topic == b.topic) {
            write!(f, "<dt>{}</dt>", escaped(&facts[0].topic))?;
            facts.iter().try_for_each(|fact| write!(f, "<dd>{}</dd>", self.about_input(&fact.text)))?;
        }
        f.write_str("</dl><ul class=\"notices\">")?;
        for (severity, word) in [(Severity::Warning, "Warning"), (Severity::Note, "Note")] {
            for notice in self.0.notices().filter(|notice| notice.severity == severity) {
                write!(
                    f,
                    "<li class=\"{}\"><b>{word}:</b> {}</li>",
                    word.to_lowercase(),
                    self.about_input(&notice.text)
                )?;
            }
        }
        f.write_str("</ul></div></section>\n")
    }
}

fn verdict(f: &mut Formatter, model: &Model) -> fmt::Result {
    let verdict = &model.findings.verdict;
    let (class, headline) = match verdict.support {
        Support::Network => ("network", "The data support a network"),
        Support::Ranking => ("ranking", "The data support a ranking of hypotheses"),
        Support::Untested => ("nothing", "No network was fitted"),
        Support::Nothing => ("nothing", "The data do not support a network"),
    };
    write!(f, "<section id=\"verdict\" class=\"{class}\"><div><h2>{headline}</h2>")?;
    write!(f, "<p>{}</p>", prose(&verdict.summary))?;
    if !verdict.advice.is_empty() {
        f.write_str("<h3>What would help</h3><ul>")?;
        verdict.advice.iter().try_for_each(|advice| write!(f, "<li>{}</li>", prose(advice)))?;
        f.write_str("</ul>")?;
    }
    f.write_str("</div><div class=\"counts\">")?;
    let selected = model.selected().count();
    let activating = model.selected().filter(|edge| edge.sign() == Sign::Activation).count();
    let (regulators, targets): (BTreeSet<_>, BTreeSet<_>) =
        model.selected().map(|edge| (edge.regulator, edge.target)).unzip();
    let rule = match model.settings.method {
        Method::Bayes => format!("edges selected at a false discovery rate of {}", model.settings.fdr),
        Method::Sde | Method::SecondOrder => "edges in the model, with no error rate".to_owned(),
    };
    let (candidates, fitted) = (model.data.regulators.len(), model.data.targets.len());
    let counts = match selected {
        0 => vec![(0, rule), (candidates, "candidate regulators".into()), (fitted, "genes fitted".into())],
        _ => vec![
            (selected, rule),
            (activating, format!("activating, {} repressing", grouped(selected - activating))),
            (regulators.len(), format!("of {} regulators have a target", grouped(candidates))),
            (targets.len(), format!("of {} fitted genes have a regulator", grouped(fitted))),
        ],
    };
    counts.iter().try_for_each(|(count, what)| write!(f, "<p><b>{}</b> {what}</p>", grouped(*count)))?;
    f.write_str("</div></section>\n")
}

fn file_name(path: &str) -> &str {
    Path::new(path).file_name().and_then(|name| name.to_str()).unwrap_or(path)
}

/// A message as HTML, with what stands between backticks set as code.
fn prose(text: &str) -> String {
    let text = &Spelling::CommandLine.apply(text);
    if !text.matches('`').count().is_multiple_of(2) {
        return escaped(text);
    }
    (escaped(text).split('`').enumerate())
        .map(|(index, piece)| if index % 2 == 1 { format!("<code>{piece}</code>") } else { piece.to_owned() })
        .collect()
}

/// A count with commas between its thousands.
fn grouped(count: usize) -> String {
    if count < 1000 { count.to_string() } else { format!("{},{:03}", grouped(count / 1000), count % 1000) }
}
