//! A position as something to look at: it prints as a board, and plots as one.

use crate::engine::Player;
use crate::engine::print::Symbols;
use crate::rulesets::grid::drawn_rows;
use crate::runtime::heap::traced;
use crate::runtime::limits;
use crate::value::picture::{Board, Cell, Edge, Network, Picture, Vertex};
use crate::value::{Error, Exact, FromValue, List, Object, Recipe, Result, Value};
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use std::fmt;
use std::hash::BuildHasher;
use unicode_width::UnicodeWidthStr;

/// A cell's text is cut short at about this many characters.
const LONGEST_CELL: usize = 24;

pub struct Diagram {
    position: Value,
    drawing: Drawing,
}

enum Drawing {
    /// The text of each cell, row by row.
    Grid(Vec<Vec<String>>),
    /// A Hackenbush picture: the ends of each edge, and its letter.
    Edges(Vec<(u64, u64, String)>),
}

impl Diagram {
    pub const WORD: &str = "diagram";

    pub fn of(position: &Value) -> Result<Value> {
        let drawing = match position {
            Value::Object(object) if object.picture().is_some() => return Ok(position.clone()),
            Value::Text(text) => Drawing::Grid(drawn_rows(text).into_iter().map(characters).collect()),
            Value::List(list) => Drawing::of_list(&list.items()),
            _ => {
                let error = Error::new(format!("{} has no board to draw", position.describe()));
                return Err(error.help("give a string such as \"xo|.x\", or a list of rows").in_argument(0));
            }
        };
        if let Drawing::Grid(rows) = &drawing {
            limits::LIST_LENGTH.check(rows.len() as u64 * width(rows) as u64);
        }
        Ok(Value::object(Diagram { position: position.clone(), drawing }))
    }

    pub fn restore(ingredients: &[Value]) -> Option<Value> {
        let [position] = ingredients else { return None };
        Diagram::of(position).ok()
    }
}

impl Drawing {
    fn of_list(items: &[Value]) -> Drawing {
        let edge = |item: &Value| {
            let [from, to, letter] = <&List>::convert(item)?.as_slice()? else { return None };
            let letter = <&str>::convert(letter).filter(|letter| ["L", "R", "E"].contains(letter))?;
            Some((u64::convert(from)?, u64::convert(to)?, letter.to_owned()))
        };
        let row = |item: &Value| match item {
            Value::Text(text) if text.chars().nth(1).is_some() => Some(characters(text)),
            Value::List(cells) => Some(cells.items().iter().map(cell_text).collect()),
            _ => None,
        };
        if let Some(edges) = items.iter().map(edge).collect() {
            return Drawing::Edges(edges);
        }
        let rows = items.iter().map(row).collect::<Option<_>>();
        Drawing::Grid(rows.unwrap_or_else(|| vec![items.iter().map(cell_text).collect()]))
    }
}

fn characters(row: &str) -> Vec<String> {
    limits::LIST_LENGTH.check(row.len() as u64);
    row.chars().map(|symbol| if "_-□".contains(symbol) { ".".into() } else { printable(symbol) }).collect()
}

fn cell_text(cell: &Value) -> String {
    match cell {
        Value::Text(text) => text.chars().take(LONGEST_CELL).map(printable).collect(),
        _ => cell.abridged(LONGEST_CELL),
    }
}

fn printable(symbol: char) -> String {
    if symbol.is_control() { symbol.escape_default().collect() } else { symbol.into() }
}

fn width(rows: &[Vec<String>]) -> usize {
    rows.iter().map(Vec::len).max().unwrap_or(0)
}

fn owner(text: &str) -> Option<Player> {
    match text {
        "x" | "X" | "t" | "T" | "l" | "L" | "Left" => Some(Player::Left),
        "o" | "O" | "f" | "F" | "r" | "R" | "Right" => Some(Player::Right),
        _ => None,
    }
}

/// `None` is past the end of a short row.
fn cell(text: Option<&String>) -> Cell {
    match text.map(String::as_str) {
        None | Some("#") => Cell { is_blocked: true, ..Cell::default() },
        Some(".") => Cell::default(),
        Some(text) if owner(text).is_some() => Cell { stone: owner(text), ..Cell::default() },
        Some(text) => Cell { label: text.into(), ..Cell::default() },
    }
}

fn board(rows: &[Vec<String>]) -> Board {
    let width = width(rows);
    let cells = rows.iter().flat_map(|row| (0..width).map(|column| cell(row.get(column)))).collect();
    Board {
        width,
        cells,
        go_edges: None,
        column_names: Vec::new(),
        row_names: Vec::new(),
        caption: Vec::new(),
    }
}

fn network(edges: &[(u64, u64, String)]) -> Network {
    let mut vertices = IndexSet::from([0]);
    let mut number = |vertex: u64| vertices.insert_full(vertex).0;
    let edges =
        edges.iter().map(|edge| Edge { from: number(edge.0), to: number(edge.1), owner: owner(&edge.2) });
    let edges = edges.collect();
    let vertices = vertices.iter().map(|vertex| Vertex { label: vertex.to_string(), ..Vertex::default() });
    Network { vertices: vertices.collect(), edges, is_directed: false }
}

traced!(Diagram { position } and not { drawing });

impl Object for Diagram {
    fn kind(&self) -> &'static str {
        "a diagram"
    }

    fn write(&self, out: &mut dyn fmt::Write, symbols: &Symbols) -> fmt::Result {
        write!(out, "diagram({})", self.position.show(symbols))
    }

    fn is_same(&self, other: &Value) -> bool {
        other
            .as_object::<Diagram>()
            .is_some_and(|other| Exact(self.position.clone()) == Exact(other.position.clone()))
    }

    fn fingerprint(&self) -> u64 {
        FxBuildHasher.hash_one(&self.position)
    }

    fn recipe(&self) -> Option<Recipe> {
        Some((Diagram::WORD, vec![self.position.clone()]))
    }

    fn fields(&self) -> Vec<(&'static str, Value)> {
        vec![("position", self.position.clone())]
    }

    fn picture(&self) -> Option<Result<Picture>> {
        Some(Ok(match &self.drawing {
            Drawing::Grid(rows) => Picture::Board(board(rows)),
            Drawing::Edges(edges) => Picture::Network(network(edges)),
        }))
    }

    fn display(&self, _: &Symbols) -> Option<String> {
        let lines: Vec<String> = match &self.drawing {
            Drawing::Grid(rows) => {
                let widest = rows.iter().flatten().map(|text| text.width()).max().unwrap_or(0);
                let padded = |text: &String| " ".repeat(widest - text.width()) + text;
                rows.iter().map(|row| row.iter().map(padded).collect::<Vec<_>>().join(" ")).collect()
            }
            Drawing::Edges(edges) => {
                edges.iter().map(|(from, to, letter)| format!("{from} -{letter}- {to}")).collect()
            }
        };
        (!lines.is_empty()).then(|| lines.join("\n"))
    }
}
