use super::guard::guarded;

/// Text in rows and columns, for the screen, a post or a CSV file.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct TextTable {
    pub head: Vec<String>,
    pub rows: Vec<Vec<String>>,
    /// The assumptions behind the figures. A post or a file ends with these, since its reader cannot see the screen.
    pub notes: Vec<String>,
}

impl TextTable {
    pub(crate) fn new(head: &[&str], rows: Vec<Vec<String>>) -> Self {
        TextTable { head: head.iter().map(|&heading| heading.to_owned()).collect(), rows, notes: Vec::new() }
    }

    /// Figures are written as numbers that a spreadsheet can add up, and the rest as text that it cannot run.
    pub(crate) fn csv(&self) -> String {
        let written = |cell: &String| plain_number(cell).unwrap_or_else(|| guarded(cell));
        let mut rows: Vec<Vec<String>> =
            [&self.head].into_iter().chain(&self.rows).map(|row| row.iter().map(written).collect()).collect();
        if !self.notes.is_empty() {
            // An empty row keeps the notes out of the range that a spreadsheet sorts or charts.
            rows.push(vec![String::new(); self.head.len()]);
            rows.extend(self.notes.iter().map(|note| vec![guarded(note)]));
        }
        csv(rows.into_iter())
    }
}

/// With the byte-order mark and line ends that Excel expects.
pub(super) fn csv(rows: impl Iterator<Item = Vec<String>>) -> String {
    let mut writer = csv::WriterBuilder::new().terminator(csv::Terminator::CRLF).flexible(true).from_writer(Vec::new());
    for row in rows {
        // Writing to memory cannot fail.
        writer.write_record(row).ok();
    }
    format!("\u{feff}{}", String::from_utf8_lossy(&writer.into_inner().unwrap_or_default()))
}

/// A figure as the screen shows it, such as `+1`, `−2.5%` or `1,200`, as a spreadsheet reads it.
pub(super) fn plain_number(cell: &str) -> Option<String> {
    let sign = if cell.starts_with(['-', '−']) { "-" } else { "" };
    let unsigned = cell.strip_prefix(['+', '-', '−']).unwrap_or(cell);
    let figure = unsigned.strip_suffix('%').unwrap_or(unsigned);
    let (whole, fraction) = figure.split_once('.').unwrap_or((figure, "0"));
    let is_digits = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    let is_number = whole.split(',').chain([fraction]).all(is_digits)
        && whole.split(',').skip(1).all(|group| group.len() == 3)
        && (whole == "0" || !whole.starts_with('0'));
    is_number.then(|| format!("{sign}{}", unsigned.replace(',', "")))
}
