//! What only a workbook can hold: several sheets, and merged cells.

use std::io::{Cursor, Write};

use crate::{summary, table};

/// A workbook with a sheet for each name, comma-separated rows, and merged ranges.
fn workbook(sheets: &[(&str, &str, &[&str])]) -> Vec<u8> {
    const KINDS: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let link = |id: &str, kind: &str, to: &str| {
        format!(r#"<Relationship Id="{id}" Type="{KINDS}/{kind}" Target="{to}"/>"#)
    };
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let mut add = |name: &str, content: String| {
        archive.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        archive.write_all(content.as_bytes()).unwrap();
    };
    let (mut listed, mut links) = (String::new(), String::new());
    for (name, rows, merged) in sheets {
        listed += &format!(r#"<sheet name="{name}" r:id="{name}"/>"#);
        links += &link(name, "worksheet", &format!("worksheets/{name}.xml"));
        let cell = |text| format!(r#"<c t="str"><v>{text}</v></c>"#);
        let rows: String = rows
            .lines()
            .map(|row| format!("<row>{}</row>", row.split(',').map(cell).collect::<String>()))
            .collect();
        let merged: String = merged.iter().map(|range| format!(r#"<mergeCell ref="{range}"/>"#)).collect();
        let sheet =
            format!("<worksheet><sheetData>{rows}</sheetData><mergeCells>{merged}</mergeCells></worksheet>");
        add(&format!("xl/worksheets/{name}.xml"), sheet);
    }
    add("xl/workbook.xml", format!(r#"<workbook xmlns:r="{KINDS}"><sheets>{listed}</sheets></workbook>"#));
    add("xl/_rels/workbook.xml.rels", format!("<Relationships>{links}</Relationships>"));
    add(
        "_rels/.rels",
        format!("<Relationships>{}</Relationships>", link("book", "officeDocument", "xl/workbook.xml")),
    );
    archive.finish().unwrap().into_inner()
}

#[test]
fn a_merged_cell_holds_for_all_its_rows() {
    let rows = "time,A,B\n0,1,6\n,2,5\n10,3,4\n,4,3\n20,5,2\n,6,1";
    let (data, _) = table(workbook(&[("data", rows, &["A2:A3", "A4:A5"])])).unwrap();
    assert_eq!(summary(&data), "A=1 2 3 4 5 6, B=6 5 4 3 2 1 @ 0 0 10 10 20 | steady 1");
}

#[test]
fn of_two_fitting_sheets_neither_is_picked() {
    let rows = "gene,0,10,20\nA,1,2,3\nB,3,1,2";
    let message = table(workbook(&[("WT", rows, &[]), ("KO", rows, &[])])).unwrap_err();
    assert!(message.contains("WT and KO") && message.contains("⟦sheet⟧"), "{message}");
}
