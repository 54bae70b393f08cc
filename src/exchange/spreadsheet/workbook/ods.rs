//! OpenDocument's format. One file holds every worksheet, and a row or a cell may say how often it is repeated.

use super::archive::Archive;
use super::number_format::{Epoch, NumberFormat};
use super::xml::{Content, Tag, Xml};
use super::{CellAddress, CellRange, MOST_CELLS, Shown, Unreadable, Worksheets};
use crate::exchange::spreadsheet::grid::{Flaw, Grid, MOST_COLUMNS, MOST_ROWS};

const MEDIA_TYPE: &str = "application/vnd.oasis.opendocument.spreadsheet";

pub(super) fn worksheets(archive: &mut Archive, content: &str) -> Result<Vec<Grid>, Unreadable> {
    if archive.take("mimetype")?.is_some_and(|kind| !kind.starts_with(MEDIA_TYPE)) {
        return Err(Unreadable::Damaged);
    }
    let (mut xml, root) = Xml::open(content)?;
    let mut worksheets = Worksheets::default();
    let mut hidden_styles = Vec::new();
    while let Some(tag) = xml.tag_in(&root)? {
        match tag.name() {
            "style" if hides_its_table(&mut xml, &tag)? => hidden_styles.push(tag.attribute("name")),
            "table" => {
                let is_hidden = hidden_styles.contains(&tag.attribute("style-name"));
                let grid = Grid { name: tag.attribute("name"), is_hidden, ..Grid::default() };
                read_table(&mut xml, &tag, grid, &mut worksheets)?;
            }
            // Copies of what other programs have supplied, in tables that are not worksheets.
            "dde-links" => xml.skip(&tag)?,
            _ => {}
        }
    }
    Ok(worksheets.grids)
}

fn hides_its_table(xml: &mut Xml, style: &Tag) -> Result<bool, Unreadable> {
    while let Some(tag) = xml.tag_in(style)? {
        if tag.name() == "table-properties" {
            return Ok(tag.attribute("display").is_some_and(|display| display == "false"));
        }
    }
    Ok(false)
}

fn read_table(xml: &mut Xml, table: &Tag, mut grid: Grid, worksheets: &mut Worksheets) -> Result<(), Unreadable> {
    let mut merged = Vec::new();
    let mut rows = 1..1usize;
    let mut columns = 0..0usize;
    while let Some(tag) = xml.tag_in(table)? {
        match tag.name() {
            "table-row" => {
                rows = rows.end..rows.end.saturating_add(count(&tag, "number-rows-repeated"));
                columns = 0..0;
            }
            "table-cell" | "covered-table-cell" => {
                columns = columns.end..columns.end.saturating_add(count(&tag, "number-columns-repeated"));
                let shown = read_cell(xml, &tag, worksheets)?;
                if grid.refusal.is_some() || shown.text.trim().is_empty() && shown.flaw.is_none() {
                    continue;
                }
                if rows.len().saturating_mul(columns.len()) as u64 > MOST_CELLS {
                    return Err(Unreadable::TooLarge);
                }
                // The first row or column past a grid's limits is enough to refuse it.
                for row in rows.clone().take(MOST_ROWS + 1) {
                    for column in columns.clone().take(MOST_COLUMNS + 1) {
                        worksheets.put(&mut grid, CellAddress { row, column }, &shown)?;
                    }
                }
                merged.extend(span(&tag, CellAddress { row: rows.start, column: columns.start }));
            }
            _ => {}
        }
    }
    worksheets.add(grid, &merged)
}

fn count(tag: &Tag, name: &str) -> usize {
    tag.number(name).unwrap_or(1).max(1)
}

/// The cells that this one is merged with, if there are any.
fn span(cell: &Tag, first: CellAddress) -> Option<CellRange> {
    let below = count(cell, "number-rows-spanned") - 1;
    let beside = count(cell, "number-columns-spanned") - 1;
    let last = CellAddress { row: first.row.saturating_add(below), column: first.column.saturating_add(beside) };
    (below > 0 || beside > 0).then_some(CellRange { first, last })
}

fn read_cell(xml: &mut Xml, cell: &Tag, worksheets: &mut Worksheets) -> Result<Shown, Unreadable> {
    let paragraphs = paragraphs(xml, cell, worksheets)?;
    // LibreOffice gives a cell two types, and names an error only in the second.
    let kinds = cell.attributes("value-type");
    let is = |kind: &str| kinds.iter().any(|each| each == kind);
    let text = cell.attribute("string-value").filter(|text| !text.is_empty()).unwrap_or_else(|| paragraphs.join("\n"));
    Ok(if is("error") {
        Shown::flawed(text, Flaw::Error)
    } else if let Some(number) = cell.attribute("value") {
        let format = if is("percentage") { NumberFormat::Percentage } else { NumberFormat::Plain };
        format.show(number.trim().parse().map_err(|_| Unreadable::Damaged)?, Epoch::From1900)
    } else if let Some(moment) = cell.attribute("date-value").or_else(|| cell.attribute("time-value")) {
        Shown::flawed(moment, Flaw::Date)
    } else if let Some(truth) = cell.attribute("boolean-value") {
        Shown::plain(truth.eq_ignore_ascii_case("true").to_string())
    } else if kinds.is_empty() && paragraphs.is_empty() && cell.attribute("formula").is_some() {
        // A formula whose result is empty text has no type either, but it has a paragraph.
        Shown::flawed(String::new(), Flaw::NoResult)
    } else {
        Shown::plain(text)
    })
}

fn paragraphs(xml: &mut Xml, cell: &Tag, worksheets: &mut Worksheets) -> Result<Vec<String>, Unreadable> {
    let mut paragraphs = Vec::new();
    while let Some(tag) = xml.tag_in(cell)? {
        match tag.name() {
            "p" | "h" => paragraphs.push(paragraph(xml, &tag, worksheets)?),
            "list" | "list-item" => {}
            // A comment or a drawing has paragraphs too.
            _ => xml.skip(&tag)?,
        }
    }
    Ok(paragraphs)
}

fn paragraph(xml: &mut Xml, parent: &Tag, worksheets: &mut Worksheets) -> Result<String, Unreadable> {
    let mut whole = String::new();
    while let Some(content) = xml.content_in(parent)? {
        match content {
            Content::Text(text) => whole += &text,
            Content::Tag(tag) => match tag.name() {
                "s" => {
                    let spaces = count(&tag, "c");
                    worksheets.count(0, spaces)?;
                    whole += &" ".repeat(spaces);
                }
                "tab" => whole.push('\t'),
                "line-break" => whole.push('\n'),
                "annotation" => xml.skip(&tag)?,
                _ => {}
            },
        }
    }
    Ok(whole)
}
