//! The top of the page: its title, and how the input was read.

use std::fmt::{self, Display, Formatter};
use std::path::Path;

use chronoreg_core::{Severity, Spelling};
use chronoreg_io::result::Run;
use quick_xml::escape::escape;

pub(super) struct Opening<'a>(pub &'a Run);

impl Display for Opening<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let Run { model, reading } = self.0;
        let table = reading.inputs.iter().find(|input| input.role == "expression");
        let name = escape(table.map_or("", |input| file_name(&input.name)));
        writeln!(f, "<title>{name} · chronoreg</title></head><body>")?;
        f.write_str(include_str!("bar.html"))?;
        let title = match (model.has_network(), model.contrasts.is_some()) {
            (true, true) => "Responses and regulatory network",
            (true, false) => "Gene regulatory network",
            (false, _) => "Responses over time",
        };
        write!(f, "<main><header><h1>{title}</h1><p>From <b>{name}</b>")?;
        if model.has_network() {
            write!(f, ", by the <code>{}</code> method", model.settings.method.name())?;
        }
        writeln!(f, " · chronoreg {}</p></header>", env!("CARGO_PKG_VERSION"))?;
        super::findings::write(f, model)?;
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
            write!(f, "<dt>{}</dt>", escape(&facts[0].topic))?;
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

pub(crate) fn file_name(path: &str) -> &str {
    Path::new(path).file_name().and_then(|name| name.to_str()).unwrap_or(path)
}

/// A message as HTML, with what stands between backticks set as code.
pub(super) fn prose(text: &str) -> String {
    let text = &Spelling::CommandLine.apply(text);
    if !text.matches('`').count().is_multiple_of(2) {
        return escape(text).into_owned();
    }
    (escape(text).split('`').enumerate())
        .map(|(index, piece)| if index % 2 == 1 { format!("<code>{piece}</code>") } else { piece.to_owned() })
        .collect()
}
