use unicode_width::UnicodeWidthStr;

/// Rows of text under headings, aligned the same way on a screen and in a shell.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct TextTable {
    pub headings: Vec<String>,
    pub rows: Vec<Vec<String>>,
}

impl TextTable {
    pub fn new(headings: impl IntoIterator<Item = impl ToString>) -> Self {
        let headings = headings.into_iter().map(|heading| heading.to_string()).collect();
        Self { headings, rows: Vec::new() }
    }

    pub fn with_rows<R: IntoIterator<Item = String>>(
        mut self,
        rows: impl IntoIterator<Item = R>,
    ) -> Self {
        self.rows.extend(rows.into_iter().map(|row| row.into_iter().collect()));
        self
    }

    /// The headings, then each row. Columns of numbers align right, and columns that would pass
    /// `widest` are left out.
    pub fn lines(&self, widest: usize) -> Vec<String> {
        let all = || std::iter::once(&self.headings).chain(&self.rows);
        let mut lines = vec![String::new(); self.rows.len() + 1];
        let mut used = 0;
        for column in 0..self.headings.len() {
            let cell = |row| cell_at(row, column);
            let width = all().map(|row| cell(row).width()).max().unwrap_or(0);
            if column > 1 && used + width > widest {
                break;
            }
            used += width + 2;
            let numbers = self.rows.iter().all(|row| cell(row).parse::<i64>().is_ok());
            for (line, row) in lines.iter_mut().zip(all()) {
                let padding = " ".repeat(width - cell(row).width());
                let parts = if numbers { [&padding, cell(row)] } else { [cell(row), &padding] };
                line.extend([parts[0], parts[1], "  "]);
            }
        }
        lines.iter().map(|line| line.trim_end().to_owned()).collect()
    }

    /// The whole table, or `otherwise` if it has no rows.
    pub fn text_or(&self, otherwise: &str) -> String {
        if self.rows.is_empty() { otherwise.into() } else { self.lines(usize::MAX).join("\n") }
    }
}

fn cell_at(row: &[String], column: usize) -> &str {
    row.get(column).map_or("", String::as_str)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_align_right_and_late_columns_fold_away() {
        let rows = [["9", "ada", "hard"], ["10", "grace", "easy"]];
        let table =
            TextTable::new(["#", "Name", "Level"]).with_rows(rows.map(|r| r.map(String::from)));
        assert_eq!(table.lines(80), [" #  Name   Level", " 9  ada    hard", "10  grace  easy"]);
        assert_eq!(table.lines(12), [" #  Name", " 9  ada", "10  grace"]);
    }
}
