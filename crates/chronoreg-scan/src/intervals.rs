//! Sets of positions on a chromosome.

use std::ops::Range;

/// Positions from 0, with the end left out.
pub(crate) type Span = Range<u64>;

/// Sorted spans that do not touch.
#[derive(Clone, Debug, Default)]
pub(crate) struct Intervals(Vec<Span>);

impl Intervals {
    pub fn new(mut spans: Vec<Span>) -> Self {
        spans.sort_unstable_by_key(|span| span.start);
        spans.dedup_by(|next, kept| {
            let touches = next.start <= kept.end;
            kept.end = if touches { kept.end.max(next.end) } else { kept.end };
            touches
        });
        Self(spans)
    }

    /// The parts of `span` in the set.
    pub fn inside(&self, span: Span) -> impl Iterator<Item = Span> {
        let first = self.0.partition_point(|own| own.end <= span.start);
        let near = self.0[first..].iter().take_while(move |own| own.start < span.end);
        near.map(move |own| own.start.max(span.start)..own.end.min(span.end))
    }

    /// The parts of `span` that are not in the set.
    pub fn outside(&self, span: Span) -> impl Iterator<Item = Span> {
        let mut from = span.start;
        let covered = self.inside(span.clone()).chain(std::iter::once(span.end..span.end));
        covered
            .map(move |part| std::mem::replace(&mut from, part.end)..part.start)
            .filter(|gap| !gap.is_empty())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn inside_and_outside_share_a_span_between_them() {
        let set = Intervals::new(vec![30..40, 0..10, 5..8, 10..12, 50..60]);
        assert_eq!(Vec::from_iter(set.inside(6..45)), [6..12, 30..40]);
        assert_eq!(Vec::from_iter(set.outside(6..45)), [12..30, 40..45]);
    }
}
