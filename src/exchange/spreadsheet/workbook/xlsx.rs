//! Excel's format. The workbook's file lists the worksheets, whose cells refer to shared texts and formats by number.

use rustc_hash::FxHashMap;

use super::archive::Archive;
use super::number_format::{Epoch, NumberFormat};
use super::xml::{Tag, Xml};
use super::{CellAddress, CellRange, Shown, Unreadable, Worksheets};
use crate::exchange::spreadsheet::grid::{Flaw, Grid};

/// A link from one file of the archive to another.
struct Relationship {
    id: String,
    /// The last word of its type, such as "worksheet".
    kind: String,
    path: String,
}

/// What the cells of every worksheet refer to.
struct Lookups {
    texts: Vec<String>,
    /// By a cell's style.
    formats: Vec<NumberFormat>,
    epoch: Epoch,
}

pub(super) fn worksheets(archive: &mut Archive) -> Result<Vec<Grid>, Unreadable> {
    let package = relationships(archive, "", "")?;
    let path = path_of(&package, "officeDocument").unwrap_or("xl/workbook.xml");
    let (folder, name) = path.split_at(path.rfind('/').map_or(0, |slash| slash + 1));
    let related = relationships(archive, folder, name)?;
    let mut take = |kind: &str| archive.take(path_of(&related, kind).unwrap_or(&format!("{folder}{kind}.xml")));
    let mut lookups = Lookups {
        texts: take("sharedStrings")?.map_or(Ok(Vec::new()), |file| shared_texts(&file))?,
        formats: take("styles")?.map_or(Ok(Vec::new()), |file| cell_formats(&file))?,
        epoch: Epoch::From1900,
    };

    let workbook = archive.take(path)?.ok_or(Unreadable::Damaged)?;
    let (mut xml, root) = Xml::open(&workbook)?;
    let mut worksheets = Worksheets::default();
    while let Some(tag) = xml.tag_in(&root)? {
        match tag.name() {
            "workbookPr" if matches!(tag.attribute("date1904").as_deref(), Some("1" | "true")) => {
                lookups.epoch = Epoch::From1904;
            }
            "sheet" => {
                let id = tag.attribute("id").unwrap_or_default();
                let link = related.iter().find(|link| link.id == id).ok_or(Unreadable::Damaged)?;
                let Some(file) = archive.take(&link.path)? else { continue };
                let is_hidden = tag.attribute("state").is_some_and(|state| state != "visible");
                let grid = Grid { name: tag.attribute("name"), is_hidden, ..Grid::default() };
                lookups.read_worksheet(&file, grid, &mut worksheets)?;
            }
            _ => {}
        }
    }
    Ok(worksheets.grids)
}

/// Those of the file `name` in `folder`, or with neither, those of the archive itself.
fn relationships(archive: &mut Archive, folder: &str, name: &str) -> Result<Vec<Relationship>, Unreadable> {
    let file = archive.take(&format!("{folder}_rels/{name}.rels"))?.ok_or(Unreadable::Damaged)?;
    let (mut xml, root) = Xml::open(&file)?;
    let mut links = Vec::new();
    while let Some(tag) = xml.tag_in(&root)? {
        let [id, kind, target] = ["Id", "Type", "Target"].map(|name| tag.attribute(name).unwrap_or_default());
        let kind = kind.rsplit('/').next().unwrap_or_default().to_owned();
        let path = if target.starts_with('/') { target } else { format!("{folder}{target}") };
        links.push(Relationship { id, kind, path });
    }
    Ok(links)
}

fn path_of<'a>(links: &'a [Relationship], kind: &str) -> Option<&'a str> {
    links.iter().find(|link| link.kind == kind).map(|link| link.path.as_str())
}

fn shared_texts(file: &str) -> Result<Vec<String>, Unreadable> {
    let (mut xml, root) = Xml::open(file)?;
    let mut texts = Vec::new();
    while let Some(tag) = xml.tag_in(&root)? {
        if tag.name() == "si" {
            texts.push(rich_text(&mut xml, &tag)?);
        }
    }
    Ok(texts)
}

/// Joins the runs of a text, each of which may have a font of its own.
fn rich_text(xml: &mut Xml, parent: &Tag) -> Result<String, Unreadable> {
    let mut whole = String::new();
    while let Some(tag) = xml.tag_in(parent)? {
        match tag.name() {
            "t" => {
                let run = xml.text_in(&tag)?;
                let keeps_spaces = tag.attribute("space").is_some_and(|space| space == "preserve");
                whole += &unescaped(if keeps_spaces { &run } else { run.trim_ascii() });
            }
            // How to pronounce it, in Japanese.
            "rPh" => xml.skip(&tag)?,
            _ => {}
        }
    }
    Ok(whole)
}

/// Excel writes what XML cannot hold as a UTF-16 code, such as `_x000D_`.
fn unescaped(text: &str) -> String {
    let code_at_start = |text: &str| {
        let (digits, rest) = text.strip_prefix("_x")?.split_at_checked(4)?;
        u16::from_str_radix(digits, 16).ok().filter(|_| rest.starts_with('_'))
    };
    let mut codes = Vec::new();
    let mut rest = text;
    while let Some(first) = rest.chars().next() {
        if let Some(code) = code_at_start(rest) {
            codes.push(code);
            rest = &rest["_x0000_".len()..];
        } else {
            codes.extend_from_slice(first.encode_utf16(&mut [0; 2]));
            rest = &rest[first.len_utf8()..];
        }
    }
    String::from_utf16_lossy(&codes)
}

fn cell_formats(file: &str) -> Result<Vec<NumberFormat>, Unreadable> {
    let (mut xml, root) = Xml::open(file)?;
    let mut written_out = FxHashMap::default();
    let mut formats = Vec::new();
    while let Some(tag) = xml.tag_in(&root)? {
        let id = tag.number("numFmtId").unwrap_or(0);
        match tag.name() {
            "numFmt" => {
                written_out.insert(id, NumberFormat::from_code(&tag.attribute("formatCode").unwrap_or_default()));
            }
            "xf" => formats.push(written_out.get(&id).copied().unwrap_or(NumberFormat::built_in(id))),
            // Named styles and conditional formats have the same tags, but no cell refers to them.
            "cellStyleXfs" | "dxfs" => xml.skip(&tag)?,
            _ => {}
        }
    }
    Ok(formats)
}

impl Lookups {
    fn read_worksheet(&self, file: &str, mut grid: Grid, worksheets: &mut Worksheets) -> Result<(), Unreadable> {
        let (mut xml, root) = Xml::open(file)?;
        // A chart has a sheet of its own, with no cells.
        if matches!(root.name(), "chartsheet" | "dialogsheet") {
            return Ok(());
        }
        let mut merged = Vec::new();
        // A row or a cell that does not say where it is follows the last.
        let mut next = CellAddress { row: 0, column: 0 };
        while let Some(tag) = xml.tag_in(&root)? {
            match tag.name() {
                "row" => next = CellAddress { row: tag.number("r").unwrap_or(next.row.saturating_add(1)), column: 0 },
                "c" => {
                    let address = tag.attribute("r").map_or(Ok(next), |name| address(&name))?;
                    worksheets.put(&mut grid, address, &self.read_cell(&mut xml, &tag)?)?;
                    next.column = address.column.saturating_add(1);
                }
                "mergeCell" => {
                    let Some(range) = tag.attribute("ref") else { continue };
                    let (first, last) = range.split_once(':').unwrap_or((&range, &range));
                    merged.push(CellRange { first: address(first)?, last: address(last)? });
                }
                "extLst" => xml.skip(&tag)?,
                _ => {}
            }
        }
        worksheets.add(grid, &merged)
    }

    fn read_cell(&self, xml: &mut Xml, cell: &Tag) -> Result<Shown, Unreadable> {
        let kind = cell.attribute("t");
        let mut has_formula = false;
        let mut value = None;
        while let Some(tag) = xml.tag_in(cell)? {
            match tag.name() {
                "f" => has_formula = true,
                "v" => value = Some(xml.text_in(&tag)?),
                "is" => return Ok(Shown::plain(rich_text(xml, &tag)?)),
                _ => {}
            }
        }
        // Only text can be a formula's result and still be empty.
        let Some(value) = value.filter(|value| !value.is_empty() || kind.as_deref() == Some("str")) else {
            return Ok(Shown { text: String::new(), flaw: has_formula.then_some(Flaw::NoResult) });
        };
        Ok(match kind.as_deref() {
            Some("s") => {
                let text = value.trim().parse().ok().and_then(|place: usize| self.texts.get(place));
                Shown::plain(text.ok_or(Unreadable::Damaged)?.clone())
            }
            Some("str" | "inlineStr") => Shown::plain(unescaped(&value)),
            Some("b") => Shown::plain((!matches!(value.trim(), "0" | "false")).to_string()),
            Some("d") => Shown::flawed(value, Flaw::Date),
            Some("e") => Shown::flawed(value, Flaw::Error),
            _ => {
                let format = self.formats.get(cell.number("s").unwrap_or(0)).copied().unwrap_or_default();
                value.trim().parse().map_or(Shown::plain(value), |number| format.show(number, self.epoch))
            }
        })
    }
}

/// From a name such as `AB12`.
fn address(name: &str) -> Result<CellAddress, Unreadable> {
    let name = name.replace('$', "").to_ascii_uppercase();
    let digits = name.trim_start_matches(|letter: char| letter.is_ascii_uppercase());
    let mut letters = name[..name.len() - digits.len()].bytes().map(|letter| usize::from(letter - b'A') + 1);
    let column = letters.try_fold(0usize, |column, letter| column.checked_mul(26)?.checked_add(letter));
    match (digits.parse(), column) {
        (Ok(row @ 1..), Some(column @ 1..)) => Ok(CellAddress { row, column: column - 1 }),
        _ => Err(Unreadable::Damaged),
    }
}
