//! Reading diagrams: plain rows, and those of Sensei's Library.

use super::position::LONGEST_SIDE;
use super::{Cell, GoError, Position, Side};
use crate::engine::Player::{self, Left, Right};

const LEGEND: &str = "a diagram has rows of `X` (Black), `O` (White) and `.`, split by `|` or by lines; \
                      `B` and `W` are stones that cannot die";

/// The position as drawn, before its frame is closed.
pub fn read(text: &str) -> Result<Position, GoError> {
    let text = text.trim_start_matches('\u{feff}');
    if text.contains("$$") {
        return read_senseis(text);
    } else if text.trim_start().starts_with("(;") || text.to_lowercase().ends_with(".sgf") {
        return Err(GoError::new("this is not a diagram").advise("read an SGF file with `read_sgf(path)`"));
    }
    let rows: Vec<Vec<char>> =
        text.split(['|', '\n', '\r']).map(symbols).filter(|row| !row.is_empty()).collect();
    grid(&rows, [false; 4], |symbol| match symbol.to_ascii_uppercase() {
        'X' => Some(Cell::Mortal(Left)),
        'O' => Some(Cell::Mortal(Right)),
        'B' => Some(Cell::Immortal(Left)),
        'W' => Some(Cell::Immortal(Right)),
        '.' | ',' => Some(Cell::Empty),
        '#' => Some(Cell::Outside),
        _ => None,
    })
}

fn symbols(row: &str) -> Vec<char> {
    row.chars().filter(|symbol| !symbol.is_whitespace()).collect()
}

fn grid(
    rows: &[Vec<char>],
    edges: [bool; 4],
    cell: impl Fn(char) -> Option<Cell>,
) -> Result<Position, GoError> {
    let width = rows.first().ok_or_else(|| GoError::new("this diagram has no points").advise(LEGEND))?.len();
    let mut cells = Vec::new();
    for (number, row) in (1..).zip(rows) {
        for (column, &symbol) in (1..).zip(row) {
            cells.push(cell(symbol).ok_or_else(|| {
                GoError::new(format!(
                    "{symbol:?}, in row {number} and column {column} of this diagram, is not a point"
                ))
                .advise(LEGEND)
            })?);
        }
        if row.len() != width {
            let message =
                format!("row {number} of this diagram has {} points, and row 1 has {width}", row.len());
            return Err(GoError::new(message).advise("every row must be as long as the others"));
        } else if width.max(number) > LONGEST_SIDE {
            return Err(GoError::new(format!(
                "a diagram has at most {LONGEST_SIDE} rows and as many columns"
            )));
        }
    }
    Ok(Position::new(width, cells, edges))
}

/// Circles and squares mark immortal stones. Other marks, and letters, mean nothing here.
fn senseis_cell(symbol: char) -> Option<Cell> {
    Some(match symbol {
        'X' | 'Y' | 'Z' => Cell::Mortal(Left),
        'O' | 'Q' | 'P' => Cell::Mortal(Right),
        'B' | '#' => Cell::Immortal(Left),
        'W' | '@' => Cell::Immortal(Right),
        '.' | ',' | '*' | 'C' | 'S' | 'T' | 'M' | 'a'..='z' | '0'..='9' => Cell::Empty,
        '?' | '_' => Cell::Outside,
        _ => return None,
    })
}

/// Whether what follows `$$` on the first line is options and a title, rather than a row or an edge.
fn is_heading(line: &str) -> bool {
    let is_plain = |text: &str| text.chars().all(|c| "XO.,|+-%".contains(c) || c.is_whitespace());
    let has_options =
        line.starts_with(['B', 'W', 'c', 'm']) || line.starts_with(|c: char| c.is_ascii_digit());
    let has_word = line.split_whitespace().any(|word| word.chars().count() > 1);
    let is_compact_row = !line.trim().contains(' ') && line.contains('.') && line.contains(['X', 'O']);
    let is_options_alone = has_options && symbols(line).len() == 1;
    is_options_alone || (has_word && !is_plain(line) && !is_compact_row)
}

fn read_senseis(text: &str) -> Result<Position, GoError> {
    let (mut rows, mut edges, mut first_mover) = (Vec::new(), [false; 4], Left);
    // Forums put a diagram between these tags.
    let text = text.replace("[go]", "").replace("[/go]", "");
    let lines = (1..).zip(text.split("\r\n").flat_map(|line| line.split(['\n', '\r'])));
    for (index, (number, line)) in lines.filter(|line| !line.1.trim().is_empty()).enumerate() {
        let fault = |what: &str| GoError::new(format!("line {number} of this diagram {what}"));
        let line = line.trim().strip_prefix("$$").ok_or_else(|| {
            fault("does not begin with `$$`").advise("paste one diagram, without the text around it")
        })?;
        let row = symbols(line);
        let is_border = |symbol: &char| "|+-%".contains(*symbol);
        if index == 0 && is_heading(line) {
            first_mover = if line.starts_with('W') { Right } else { Left };
        } else if row.first().is_none_or(|symbol| "[{".contains(*symbol)) {
            // A link or an arrow.
        } else if row.iter().all(is_border) {
            edges[if rows.is_empty() { Side::North } else { Side::South } as usize] = true;
        } else {
            let sides = [row.last(), row.first()].map(|end| end.is_some_and(is_border));
            if edges[Side::South as usize] {
                return Err(fault("lies below the lower edge").advise("paste one diagram at a time"));
            } else if !rows.is_empty() && sides != [edges[Side::East as usize], edges[Side::West as usize]] {
                return Err(fault("has other edges than the rows above it"));
            }
            [edges[Side::East as usize], edges[Side::West as usize]] = sides;
            rows.push(row[usize::from(sides[1])..row.len() - usize::from(sides[0])].to_vec());
        }
    }
    play_numbered(grid(&rows, edges, senseis_cell)?, &rows.concat(), first_mover)
}

/// Plays the numbered stones in order, with their captures. `0` is the tenth.
fn play_numbered(drawn: Position, symbols: &[char], first_mover: Player) -> Result<Position, GoError> {
    let mut position = drawn;
    for (index, digit) in "1234567890".chars().enumerate() {
        let player = if index % 2 == 0 { first_mover } else { first_mover.opponent() };
        for point in (0..symbols.len()).filter(|&point| symbols[point] == digit) {
            let rules = position.rules();
            // A chain that reaches the frame has liberties beyond it, and so will one that joins it there.
            position.immortalise_from(&rules, position.frame());
            let mut board = position.board(&rules);
            board.anchored[player as usize] = board.anchored[player as usize] | position.frame();
            position = Position { banned: None, ..position }.after_on(&rules, board, point, player)?;
        }
    }
    Ok(position)
}

impl std::fmt::Display for Position {
    /// Its diagram. With [`Position::settings`], that reads back as the same position.
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let symbol = |cell: &Cell| match (*cell, cell.stone()) {
            (Cell::Outside, _) => '#',
            (Cell::Immortal(player), _) => ['B', 'W'][player as usize],
            (_, stone) => stone.map_or('.', |player| ['X', 'O'][player as usize]),
        };
        let rows: Vec<String> =
            self.cells.chunks(self.width).map(|row| row.iter().map(symbol).collect()).collect();
        f.write_str(&rows.join("|"))
    }
}
