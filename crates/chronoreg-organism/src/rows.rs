//! The used columns of a published file, checked against the layout that it should have.

use std::io::Read;

use csv::{ReaderBuilder, StringRecord};
use flate2::bufread::MultiGzDecoder;

use crate::resource::Resource;

/// The largest of the files unpacks to a tenth of this.
const MOST_BYTES: u64 = 512 << 20;

/// Cells of [`Resource::columns`], row after row.
pub(crate) struct Rows {
    cells: StringRecord,
    width: usize,
}

impl Rows {
    /// The error says how `bytes` depart from the layout.
    pub fn parse(resource: &Resource, bytes: &[u8]) -> Result<Self, String> {
        // A browser may have unpacked a file that was saved by hand.
        let text: Box<dyn Read> = if bytes.starts_with(b"\x1f\x8b") {
            Box::new(MultiGzDecoder::new(bytes))
        } else {
            Box::new(bytes)
        };
        let is_list = resource.columns == [""];
        let mut reader = (ReaderBuilder::new().delimiter(resource.delimiter).has_headers(!is_list))
            .quoting(resource.delimiter == b',')
            .from_reader(text.take(MOST_BYTES));
        let damaged = |cause: csv::Error| format!("it is damaged or cut short: {cause}");
        let header = reader.headers().map_err(damaged)?;
        let place = |name: &&str| {
            let place = header.iter().position(|title| name.is_empty() || title == *name);
            place.ok_or_else(|| format!("it lacks the column {name:?}"))
        };
        let places: Vec<usize> = resource.columns.iter().map(place).collect::<Result<_, _>>()?;
        let (mut cells, mut record) = (StringRecord::new(), StringRecord::new());
        while reader.read_record(&mut record).map_err(damaged)? {
            for (&place, &name) in places.iter().zip(resource.columns) {
                let cell = record[place].trim();
                let fits = match name {
                    "weight" | "GeneID" => cell.parse::<f64>().is_ok_and(f64::is_finite),
                    "" | "source" | "target" => {
                        !cell.is_empty() && !cell.contains([' ', '<', '{', ',', '\0'])
                    }
                    _ => true,
                };
                if !fits {
                    let line = record.position().map_or(0, csv::Position::line);
                    return Err(format!("line {line} has {:?}", cell.chars().take(40).collect::<String>()));
                }
                cells.push_field(cell);
            }
        }
        match () {
            () if reader.get_ref().limit() == 0 => Err(format!("it unpacks to more than {MOST_BYTES} bytes")),
            // One word is rather a server's answer than a list.
            () if cells.len() < 2 => Err("it has no rows".into()),
            () => Ok(Self { cells, width: places.len() }),
        }
    }

    /// The first `N` cells of each row.
    pub fn iter<const N: usize>(&self) -> impl Iterator<Item = [&str; N]> {
        (0..self.cells.len())
            .step_by(self.width)
            .map(|first| std::array::from_fn(|at| &self.cells[first + at]))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::resource::{COLLECTRI, FACTORS};

    #[test]
    fn columns_are_found_by_name() {
        let rows = Rows::parse(&COLLECTRI, b"note,target,source,weight\n\"a,b\",TERT,MYC,1.0\n").unwrap();
        assert_eq!(Vec::from_iter(rows.iter()), [["MYC", "TERT", "1.0"]]);
    }

    #[test]
    fn other_content_is_refused() {
        let refusal = |resource, text: &str| Rows::parse(resource, text.as_bytes()).err().unwrap();
        assert!(refusal(&COLLECTRI, "<html>Sign in</html>").contains("lacks the column \"source\""));
        assert!(refusal(&COLLECTRI, "source,target,weight\nMYC,TERT,1\nMYC,TE").contains("cut short"));
        assert!(refusal(&COLLECTRI, "source,target,weight\nMYC,TERT,up\n").contains("line 2"));
        assert!(refusal(&COLLECTRI, "source,target,weight\n").contains("no rows"));
        assert!(refusal(&FACTORS, "<html>\n<body>\n").contains("line 1"));
    }
}
