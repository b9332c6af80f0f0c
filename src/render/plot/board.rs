//! Boards: grids of cells, and Go boards, whose stones stand on the crossings.

use crate::engine::Player;
use crate::render::measure::elide;
use crate::render::scene::*;
use crate::value::picture::{Board, Cell};
use crate::value::{Error, Result};

const LONGEST_SIDE: usize = 100;
const SMALLEST_CELL: f64 = 28.0;
/// In characters.
const LONGEST_LABEL: usize = 12;
const GRID: Pen = Pen::solid(GREY, 1.0);
const RIM: Pen = Pen::solid(INK, 2.5);
const BLOCKED: Colour = Colour(0x99, 0x99, 0x99);
/// Pale enough for lines and text to show on them.
const TINTS: [Colour; 8] = [
    Colour(0xc6, 0xe2, 0xf7),
    Colour(0xfb, 0xd9, 0xb5),
    Colour(0xc5, 0xe8, 0xc8),
    Colour(0xe8, 0xcf, 0xee),
    Colour(0xf7, 0xee, 0xa8),
    Colour(0xf8, 0xc8, 0xcc),
    Colour(0xb8, 0xe8, 0xe4),
    Colour(0xdd, 0xd3, 0xc3),
];

/// The cells' places. The first one's centre is the origin.
struct Grid {
    columns: usize,
    rows: usize,
    step: f64,
}

impl Grid {
    fn centre(&self, cell: usize) -> Xy {
        (self.step * (cell % self.columns) as f64, self.step * (cell / self.columns) as f64)
    }

    fn square(&self, cell: usize) -> Area {
        Area::around(self.centre(cell), self.step / 2.0)
    }

    fn centres(&self) -> Area {
        Area::of_points(&[self.centre(0), self.centre(self.columns * self.rows - 1)])
    }
}

pub fn draw(board: &Board) -> Result<Scene> {
    let mut scene = Scene::new(if board.go_edges.is_some() { "A Go board" } else { "A board" });
    if board.width == 0 || board.cells.is_empty() {
        scene.note("The board is empty.");
        return Ok(scene);
    }
    let (columns, rows) = (board.width, board.cells.len().div_ceil(board.width));
    if columns.max(rows) > LONGEST_SIDE {
        return Err(Error::new(format!(
            "a board in a picture can be at most {LONGEST_SIDE} by {LONGEST_SIDE}, and this is {rows} by {columns}"
        )));
    }
    let texts = board.cells.iter().map(|cell| &cell.label).chain(&board.column_names);
    let step = texts.map(|text| (short(text).width() + 4.0).ceil()).fold(SMALLEST_CELL, f64::max);
    let grid = Grid { columns, rows, step };

    for (index, cell) in board.cells.iter().enumerate() {
        scene.marks.extend(ground(cell).map(|colour| Mark::Bar(grid.square(index), colour)));
    }
    match board.go_edges {
        Some(edges) => draw_go_lines(&mut scene, &grid, edges),
        None => draw_cell_walls(&mut scene, &grid),
    }
    let stone_radius = step * if board.go_edges.is_some() { 0.47 } else { 0.38 };
    for (index, cell) in board.cells.iter().enumerate() {
        draw_contents(&mut scene, cell, Area::around(grid.centre(index), stone_radius));
    }

    for (column, name) in board.column_names.iter().enumerate() {
        scene.text((step * column as f64, -step / 2.0 - 12.0), Anchor::Middle, short(name), GREY);
    }
    for (row, name) in board.row_names.iter().enumerate() {
        scene.text((-step / 2.0 - 7.0, step * row as f64), Anchor::End, short(name), GREY);
    }
    let (left, mut y) = (scene.extent().left, grid.centres().bottom + step / 2.0);
    for line in &board.caption {
        y += 1.25 * LINE_HEIGHT;
        scene.text((left, y), Anchor::Start, Label::text(line), INK);
    }
    Ok(scene)
}

fn short(text: &str) -> Label {
    Label::text(&elide(text, LONGEST_LABEL))
}

fn ground(cell: &Cell) -> Option<Colour> {
    if cell.is_blocked { Some(BLOCKED) } else { cell.region.map(|region| TINTS[region % TINTS.len()]) }
}

/// It goes on past its start, so that the first corner is joined as the others are.
fn outline(Area { left, top, right, bottom }: Area) -> [Xy; 6] {
    [(left, top), (right, top), (right, bottom), (left, bottom), (left, top), (right, top)]
}

fn draw_cell_walls(scene: &mut Scene, grid: &Grid) {
    let whole = grid.centres().grown(grid.step / 2.0);
    for x in (1..grid.columns).map(|column| whole.left + grid.step * column as f64) {
        scene.line([(x, whole.top), (x, whole.bottom)], GRID);
    }
    for y in (1..grid.rows).map(|row| whole.top + grid.step * row as f64) {
        scene.line([(whole.left, y), (whole.right, y)], GRID);
    }
    scene.line(outline(whole), Pen { width: 1.5, ..RIM });
}

/// The lines stop at a real edge, which is thick, and run on for half a step where the board goes on.
fn draw_go_lines(scene: &mut Scene, grid: &Grid, edges: [bool; 4]) {
    let (inner, [north, east, south, west]) =
        (grid.centres(), edges.map(|is_edge| if is_edge { RIM.width / 2.0 } else { grid.step / 2.0 }));
    let (left, top, right, bottom) =
        (inner.left - west, inner.top - north, inner.right + east, inner.bottom + south);
    let across = |y: f64| [(left, y), (right, y)];
    let down = |x: f64| [(x, top), (x, bottom)];
    (0..grid.columns).for_each(|column| scene.line(down(grid.step * column as f64), GRID));
    (0..grid.rows).for_each(|row| scene.line(across(grid.step * row as f64), GRID));
    let sides = [across(inner.top), down(inner.right), across(inner.bottom), down(inner.left)];
    sides.into_iter().zip(edges).filter(|side| side.1).for_each(|(side, _)| scene.line(side, RIM));
}

fn draw_contents(scene: &mut Scene, cell: &Cell, stone: Area) {
    let (fill, ink) = if cell.stone == Some(Player::Left) { (INK, WHITE) } else { (WHITE, INK) };
    let label = (!cell.label.is_empty()).then(|| short(&cell.label));
    if cell.stone.is_some() {
        scene.marks.push(Mark::Pill(stone, fill, Pen::solid(INK, 1.0)));
    } else if let Some(label) = &label {
        // It hides the crossing, which would strike the text through.
        let behind = Area::of_text(stone.centre(), Anchor::Middle, label).grown(1.0);
        scene.marks.push(Mark::Bar(behind, ground(cell).unwrap_or(WHITE)));
    }
    if cell.is_marked {
        let radius = stone.width() * if label.is_some() { 0.33 } else { 0.16 };
        scene.line(outline(Area::around(stone.centre(), radius)), Pen::solid(ink, 1.2));
    }
    scene.marks.extend(label.map(|label| Mark::Text(stone.centre(), Anchor::Middle, label, ink)));
}
