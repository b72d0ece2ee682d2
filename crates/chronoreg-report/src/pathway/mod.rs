//! A trace as an SVG figure.
//!
//! Nothing rests on colour alone: a layer is a titled column, a sign is an arrow head or a bar on a
//! dashed line, and a strength is a line's width.

mod layout;

use chronoreg_core::analysis::trace::Trace;
use chronoreg_core::data::Sign;
use layout::{Arrow, Column, GUTTER, Layout, MARGIN, Node, TOP};

use crate::svg::Mark;

/// Vermilion and blue, which colour-blind readers can tell apart.
const ACTIVATION: &str = "#c4500a";
const REPRESSION: &str = "#0b62a4";
/// The casing of a known edge, as in the page.
const KNOWN: &str = "#bfe3cf";
const BANDS: [&str; 2] = ["#eceff3", "#f8f9fb"];
/// With more edges than this, numbers on them would hide the lines.
const MOST_NUMBERED: usize = 40;
const LEAST_WIDTH: f64 = 640.0;
/// The straight run of an edge into its head, which carries its caption.
const STRAIGHT: f64 = 48.0;
const LINE: f64 = 20.0;

/// The figure of `trace`, as a whole SVG document.
pub fn svg(trace: &Trace) -> String {
    let labels = trace.labels();
    let layout = Layout::new(trace, &labels);
    let strongest = layout.arrows.iter().map(|arrow| arrow.step.edge.effect.abs()).fold(0.0, f64::max);
    Pathway { trace, labels, layout, strongest }.figure().document()
}

struct Pathway<'a> {
    trace: &'a Trace<'a>,
    labels: Vec<String>,
    layout: Layout<'a>,
    strongest: f64,
}

fn stroke(path: String, colour: &str, width: f64) -> Mark {
    Mark::new("path")
        .with("d", path)
        .with("fill", "none")
        .with("stroke", colour)
        .sized([("stroke-width", width)])
}

fn text(x: f64, y: f64, words: impl Into<String>) -> Mark {
    Mark::new("text").sized([("x", x), ("y", y)]).saying(words)
}

/// A line along `path` that ends near `tip`, which it meets from the left (`side` -1) or the right.
fn line(path: &str, (x, y): (f64, f64), side: f64, sign: Sign, width: f64) -> [Mark; 2] {
    let (half, base) = (4.0 + width / 2.0, x + 9.0 * side);
    let (top, bottom) = (y - half, y + half);
    let shaft = |colour| stroke(format!("{path} H{base:.1}"), colour, width).with("opacity", 0.85);
    match sign {
        Sign::Activation => {
            let head = format!("M{x:.1} {y:.1} L{base:.1} {top:.1} V{bottom:.1} Z");
            [shaft(ACTIVATION), Mark::new("path").with("d", head).with("fill", ACTIVATION)]
        }
        Sign::Repression => {
            let bar = format!("M{base:.1} {y:.1} h{} V{top:.1} V{bottom:.1}", -5.0 * side);
            [shaft(REPRESSION).with("stroke-dasharray", "7 3"), stroke(bar, REPRESSION, 3.0)]
        }
    }
}

impl Pathway<'_> {
    fn figure(&self) -> Mark {
        let (layout, notes) = (&self.layout, self.notes());
        let (width, height) =
            (layout.width.max(LEAST_WIDTH), layout.bottom + LINE * (2 + notes.len()) as f64);
        let note = |(index, note)| text(MARGIN, layout.bottom + LINE * (2 + index) as f64 + 6.0, note);
        let small = Mark::new("g").with("font-size", 12).holding(self.legend());
        Mark::new("svg")
            .sized([("width", width), ("height", height)])
            .with("viewBox", format!("0 0 {width:.1} {height:.1}"))
            .with("font-family", "Helvetica, Arial, sans-serif")
            .with("font-size", 13)
            .holding([Mark::new("rect").sized([("width", width), ("height", height)]).with("fill", "white")])
            .holding(layout.columns.iter().flat_map(|column| self.band(column)))
            .holding(layout.arrows.iter().map(|arrow| self.arrow(arrow)))
            .holding(layout.arrows.iter().filter_map(|arrow| self.caption(arrow)))
            .holding(layout.nodes.iter().flat_map(|node| self.gene(node)))
            .holding([small.holding(notes.into_iter().enumerate().map(note))])
    }

    /// Width follows the square root of the effect, so that weak edges stay visible.
    fn thickness(&self, effect: f64) -> f64 {
        0.7 + 4.3 * (effect.abs() / self.strongest.max(f64::MIN_POSITIVE)).sqrt()
    }

    fn band(&self, column: &Column) -> [Mark; 2] {
        let title = match (column.layer, self.trace.downstream) {
            (0, _) => "Start".to_owned(),
            (layer, true) => format!("Targets, layer {layer}"),
            (layer, false) => format!("Regulators, layer {layer}"),
        };
        let (width, height) = (column.width + 2.0 * GUTTER, self.layout.bottom - MARGIN);
        [
            Mark::new("rect")
                .sized([("x", column.x - GUTTER), ("y", MARGIN), ("width", width), ("height", height)])
                .with("fill", BANDS[column.layer % 2]),
            text(column.x + column.width / 2.0, TOP - 20.0, title)
                .with("text-anchor", "middle")
                .with("font-weight", "bold"),
        ]
    }

    fn arrow(&self, arrow: &Arrow) -> Mark {
        let Arrow { step, tail, tip, sides } = arrow;
        let (edge, end, y0, y1) = (step.edge, tip.0 + sides[1] * STRAIGHT, tail.1, tip.1);
        // Within a layer an edge is a bow, and longer bows lie further out.
        let (start, reach) = match sides[0] == sides[1] {
            true => (end, 1.3 * (GUTTER - STRAIGHT) * ((y1 - y0).abs() / self.layout.bottom).sqrt()),
            false => (tail.0, GUTTER - STRAIGHT / 2.0),
        };
        let (out, back) = (start + sides[0] * reach, end + sides[1] * reach);
        let path = format!(
            "M{:.1} {y0:.1} H{start:.1} C{out:.1} {y0:.1} {back:.1} {y1:.1} {end:.1} {y1:.1}",
            tail.0
        );
        let (regulator, target) = (&self.labels[edge.regulator], &self.labels[edge.target]);
        let hint = format!("{regulator} on {target}: effect {:+.3}, score {:.2}", edge.effect, edge.score);
        let width = self.thickness(edge.effect);
        Mark::new("g")
            .holding([Mark::new("title").saying(hint)])
            .holding(edge.known.then(|| stroke(format!("{path} H{:.1}", tip.0), KNOWN, width + 6.0)))
            .holding(line(&path, *tip, sides[1], edge.sign(), width))
    }

    /// The effect and the marks of an edge, beside its head.
    fn caption(&self, arrow: &Arrow) -> Option<Mark> {
        let mut words: String = marks(arrow).map(|mark| mark.0).collect();
        if self.layout.arrows.len() <= MOST_NUMBERED {
            let effect = arrow.step.edge.effect;
            words.insert_str(0, &format!("{effect:+.*}", if effect.abs() < 0.1 { 3 } else { 2 }));
        }
        (!words.is_empty()).then(|| {
            text(arrow.tip.0 + 14.0 * arrow.sides[1], arrow.tip.1 - 4.0, words)
                .with("text-anchor", if arrow.sides[1] < 0.0 { "end" } else { "start" })
                .sized([("font-size", 10.0), ("stroke-width", 2.5)])
                .with("stroke", "white")
                .with("paint-order", "stroke")
        })
    }

    fn gene(&self, node: &Node) -> [Mark; 2] {
        let column = &self.layout.columns[node.column];
        let (fill, ink) = if column.layer == 0 { ("#26303b", "white") } else { ("white", "black") };
        [
            Mark::new("rect")
                .sized([
                    ("x", column.x),
                    ("y", node.y),
                    ("width", column.width),
                    ("height", node.height),
                    ("rx", 6.0),
                ])
                .with("fill", fill)
                .with("stroke", "#26303b"),
            text(column.x + column.width / 2.0, node.y + node.height / 2.0 + 4.5, &self.labels[node.gene])
                .with("text-anchor", "middle")
                .with("fill", ink),
        ]
    }

    fn legend(&self) -> impl Iterator<Item = Mark> {
        let (y, weak) = (self.layout.bottom + LINE, self.strongest / 10.0);
        let keys = [
            (Sign::Activation, 2.0, "activates".to_owned()),
            (Sign::Repression, 2.0, "represses".to_owned()),
            (Sign::Activation, self.thickness(weak), format!("effect {weak:.3}")),
            (Sign::Activation, self.thickness(self.strongest), format!("effect {:.3}", self.strongest)),
        ];
        let wanted = keys.into_iter().filter(|_| !self.layout.arrows.is_empty());
        wanted.enumerate().flat_map(move |(index, (sign, width, words))| {
            let x = MARGIN + 148.0 * index as f64;
            let sample = line(&format!("M{x} {y:.1}"), (x + 46.0, y), -1.0, sign, width);
            sample.into_iter().chain([text(x + 52.0, y + 4.0, words)])
        })
    }

    /// What the marks mean, and what is left out.
    fn notes(&self) -> Vec<String> {
        let mut used: Vec<_> = self.layout.arrows.iter().flat_map(marks).collect();
        used.sort_unstable();
        used.dedup();
        let mut notes: Vec<String> = used.iter().map(|(mark, meaning)| format!("{mark} {meaning}")).collect();
        let (drawn, all) =
            (self.layout.arrows.len(), self.trace.steps.iter().filter(|step| step.followed).count());
        if all == 0 {
            notes.push("No edge was found.".to_owned());
        } else if drawn < all {
            notes.push(format!(
                "Only the best {drawn} of {all} edges are drawn; the table of the trace has them all."
            ));
        }
        if all > 0 && self.trace.model.settings.error_rate().is_none() {
            notes.push("This method has no error rate, so all edges are hypotheses.".to_owned());
        }
        notes
    }
}

/// The marks that apply to an edge, each with its meaning.
fn marks(arrow: &Arrow) -> impl Iterator<Item = (&'static str, &'static str)> + use<> {
    let marks = [
        (arrow.step.same_gene, ("=", "joins two probes of one gene")),
        (arrow.step.edge.known, ("*", "is in the prior, and has a casing; the other edges are new")),
        (arrow.step.rivals.is_some(), ("?", "has rival regulators that the data cannot tell from it")),
    ];
    marks.into_iter().filter_map(|(applies, mark)| applies.then_some(mark))
}
