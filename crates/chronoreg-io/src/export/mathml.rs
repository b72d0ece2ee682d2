//! The part of MathML that SBML uses. Every function returns an expression.

use super::xml::{Element, element};

pub(super) fn math(expression: Element) -> Element {
    element("math").set("xmlns", "http://www.w3.org/1998/Math/MathML").with([expression])
}

pub(super) fn time() -> Element {
    let symbol = element("csymbol").set("encoding", "text");
    symbol.set("definitionURL", "http://www.sbml.org/sbml/symbols/time").text("time")
}

pub(super) fn number(value: f64) -> Element {
    element("cn").text(value)
}

pub(super) fn name(id: &str) -> Element {
    element("ci").text(id)
}

pub(super) fn apply(operator: &'static str, operands: impl IntoIterator<Item = Element>) -> Element {
    element("apply").with([element(operator)]).with(operands)
}

pub(super) fn call(function: &str, arguments: [Element; 3]) -> Element {
    element("apply").with([name(function)]).with(arguments)
}

pub(super) fn lambda(parameters: [&str; 3], body: Element) -> Element {
    element("lambda").with(parameters.map(|parameter| element("bvar").with([name(parameter)]))).with([body])
}

/// The first of the `pieces`, each a value and its condition, that holds.
pub(super) fn piecewise(pieces: impl IntoIterator<Item = [Element; 2]>, otherwise: Element) -> Element {
    let pieces: Vec<Element> = pieces.into_iter().map(|piece| element("piece").with(piece)).collect();
    if pieces.is_empty() {
        return otherwise;
    }
    element("piecewise").with(pieces).with([element("otherwise").with([otherwise])])
}

pub(super) fn before(moment: f64) -> Element {
    apply("lt", [time(), number(moment)])
}

pub(super) fn at_least_zero(value: Element) -> Element {
    piecewise([[number(0.0), apply("lt", [value.clone(), number(0.0)])]], value)
}
