//! The ways in which different programs write the same cells.

use super::files::zipped;
use super::{ODS, XLSX, grids};
use crate::exchange::spreadsheet::Grid;
use crate::exchange::spreadsheet::grid::Flaw;

/// Its paths are not Excel's own, and its first sheet is a chart.
fn xlsx(texts: &str, styles: &str, rows: &str) -> Vec<u8> {
    let link =
        |id, kind, target| format!(r#"<Relationship Id="{id}" Type="x/relationships/{kind}" Target="{target}"/>"#);
    let links = [
        link("a", "chartsheet", "chart.xml"),
        link("b", "worksheet", "/Book/Cells.XML"),
        link("c", "sharedStrings", "sharedStrings.xml"),
    ];
    let workbook = r#"<x:workbook><x:workbookPr date1904="1"/>
        <x:sheets><x:sheet name="Chart" r:id="a"/><x:sheet name="Us &amp; them" r:id="b"/></x:sheets></x:workbook>"#;
    zipped(&[
        (
            "_rels/.rels",
            format!("<Relationships>{}</Relationships>", link("a", "officeDocument", "book/main.xml")).as_bytes(),
        ),
        ("book/_rels/main.xml.rels", format!("<Relationships>{}</Relationships>", links.concat()).as_bytes()),
        ("book/main.xml", format!("\u{feff}<?xml version=\"1.0\"?>{workbook}").as_bytes()),
        ("book/chart.xml", b"<chartsheet/>"),
        ("book/sharedStrings.xml", format!("<sst>{texts}</sst>").as_bytes()),
        ("book/styles.xml", format!("<styleSheet>{styles}</styleSheet>").as_bytes()),
        ("book\\cells.xml", format!("<worksheet><sheetData>{rows}</sheetData></worksheet>").as_bytes()),
    ])
}

fn ods(rows: &str) -> Vec<u8> {
    let content = format!(
        r#"<office:document-content>
        <style:style style:name="h"><style:table-properties table:display="false"/></style:style>
        <table:table table:name="A" table:style-name="h">{rows}</table:table></office:document-content>"#
    );
    zipped(&[
        ("mimetype", b"application/vnd.oasis.opendocument.spreadsheet"),
        ("META-INF/manifest.xml", b"<manifest:manifest/>"),
        ("content.xml", content.as_bytes()),
    ])
}

fn only_grid(file: &[u8]) -> Grid {
    let [grid] = grids(file).unwrap().try_into().unwrap();
    grid
}

fn rows(grid: &Grid) -> Vec<String> {
    grid.rows.iter().map(|row| format!("{}: {}", row.number, row.cells.join("|"))).collect()
}

#[test]
fn an_xlsx_files_text_is_read_in_each_of_its_spellings() {
    let texts = r#"<si/><si><r><t xml:space="preserve">Fire </t></r><r><rPr><b/></rPr><t>&amp; ice&#33;</t></r>
        <rPh><t>sound</t></rPh></si><si><t>a_x000D_b_x005F_x0041_ _xD83D__xDE00_ _x</t></si>"#;
    let cells = r#"<row r="3"><c r="B3" t="s"><v>1</v></c><c t="s"><v>2</v></c></row>
        <row><c t="inlineStr"><is><t><![CDATA[<b>]]></t></is></c><c t="b"><v>1</v></c>
        <c t="str"><f>A1</f><v>made</v></c><c><v>1.50E1</v></c></row>"#;
    let grid = only_grid(&xlsx(texts, "", cells));
    assert_eq!(grid.name.as_deref(), Some("Us & them"));
    assert_eq!(rows(&grid), ["3: |Fire & ice!|a\nb_x0041_ 😀 _x", "4: <b>|true|made|15"]);
}

#[test]
fn an_xlsx_files_numbers_take_the_formats_of_their_cells() {
    let styles = r#"<numFmts><numFmt numFmtId="164" formatCode="0.0%"/><numFmt numFmtId="165" formatCode="0_%"/></numFmts>
        <cellStyleXfs><xf numFmtId="14"/></cellStyleXfs>
        <cellXfs><xf numFmtId="0"/><xf numFmtId="164"/><xf numFmtId="14"/><xf numFmtId="165"/></cellXfs>"#;
    let cells = r#"<row><c><v>2</v></c><c s="1"><v>0.07</v></c><c s="2"><v>2</v></c><c s="3"><v>2</v></c></row>"#;
    let grid = only_grid(&xlsx("", styles, cells));
    assert_eq!(rows(&grid), ["1: 2|7%|1904-01-03|2"]);
    assert_eq!(grid.rows[0].flaws, [(2, Flaw::Date)]);
}

#[test]
fn an_ods_files_repeats_spaces_comments_and_errors_are_read() {
    let grid = only_grid(&ods(
        r#"<table:table-row table:number-rows-repeated="2"><table:table-cell table:number-columns-repeated="9999"/></table:table-row>
        <table:table-row table:number-rows-repeated="2">
        <table:table-cell office:value-type="float" office:value="3" table:number-columns-repeated="2"/>
        <table:table-cell office:value-type="string"><office:annotation><text:p>aside</text:p></office:annotation>
        <text:p>a<text:s text:c="2"/><text:span>b</text:span></text:p><text:p>c</text:p></table:table-cell>
        <table:table-cell office:value-type="string" office:string-value="" calcext:value-type="error">
        <text:p>#NV</text:p></table:table-cell></table:table-row>"#,
    ));
    assert!(grid.is_hidden);
    assert_eq!(rows(&grid), ["3: 3|3|a  b\nc|#NV", "4: 3|3|a  b\nc|#NV"]);
    assert_eq!(grid.rows[0].flaws, [(3, Flaw::Error)]);
}

#[test]
fn a_small_workbook_that_stands_for_too_much_text_is_refused() {
    let long = format!("<si><t>{}</t></si>", "a".repeat(200_000));
    let shared = xlsx(&long, "", &format!("<row>{}</row>", r#"<c t="s"><v>0</v></c>"#.repeat(200)));
    let spaces = ods(r#"<table:table-row><table:table-cell office:value-type="string">
        <text:p><text:s text:c="4000000000"/></text:p></table:table-cell></table:table-row>"#);
    for file in [shared, spaces] {
        assert!(grids(&file).unwrap_err().contains("more than the limit"));
    }
}

#[test]
fn a_workbook_with_a_byte_of_its_files_changed_is_refused_or_reads_the_same() {
    for file in [XLSX, ODS] {
        let whole = grids(file).unwrap();
        // The first four bytes say that it is a workbook at all. No checksum covers the list of files at its end.
        let list = file.windows(4).position(|bytes| bytes == b"PK\x01\x02").unwrap();
        for place in (4..list).step_by(7) {
            let mut damaged = file.to_vec();
            damaged[place] ^= 0x10;
            assert!(grids(&damaged).ok().is_none_or(|read| read == whole), "byte {place}");
            assert!(grids(&file[..place]).is_err(), "cut at {place}");
        }
    }
}
