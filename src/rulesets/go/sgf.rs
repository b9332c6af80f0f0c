//! Replaying the main line of an SGF record.

use super::position::LONGEST_SIDE;
use super::{Cell, GoError, Position};
use crate::engine::Dyadic;
use crate::engine::Player::{self, Left, Right};
use crate::runtime::halt;
use encoding_rs::{Encoding, WINDOWS_1252};
use sgf_parse::go::{Move, Point, Prop};
use sgf_parse::{SgfNode, SgfParseError};
use std::collections::HashSet;

/// The parser builds one nested value for each node, and drops them by recursion, which needs this much stack.
const STACK_PER_NODE: usize = 512;
const MOST_NODES: usize = 500_000;

/// The position after so many moves of the first game's main line, or at its end. Passes count as moves.
pub fn read_sgf(bytes: &[u8], moves: Option<u64>) -> Result<Position, GoError> {
    let text = decode(bytes);
    // Mail headers and the like may stand around a record.
    let is_start = |&(index, _): &(usize, &str)| text[index + 1..].trim_start().starts_with(';');
    let start = text.match_indices('(').find(is_start).ok_or_else(|| {
        GoError::new("this is not an SGF record, which begins with `(;`")
            .advise("for a diagram, use `go_position`")
    })?;
    let record = text[start.0..].trim_end_matches(|c| !")]".contains(c));
    let nodes = record.matches(';').count();
    if nodes > MOST_NODES {
        return Err(GoError::new(format!("this SGF file has more than {MOST_NODES} nodes"))
            .advise("save the one game alone"));
    }
    let stack = nodes * STACK_PER_NODE + (128 << 10);
    stacker::maybe_grow(stack, stack, || {
        let games = sgf_parse::go::parse(record).map_err(|error| match error {
            SgfParseError::UnexpectedGameType => GoError::new("this is a record of some other game than Go"),
            SgfParseError::UnexpectedEndOfData | SgfParseError::LexerError(_) => {
                GoError::new("this SGF record is cut short, or has a bracket that is not closed")
            }
            error => {
                GoError::new(format!("this SGF record is damaged: {}", error.to_string().to_lowercase()))
            }
        })?;
        replay(&games[0], moves)
    })
}

/// A byte order mark decides, and otherwise the property `CA`. The default is Latin-1.
fn decode(bytes: &[u8]) -> String {
    let declared = bytes.windows(3).position(|window| window == b"CA[").and_then(|start| {
        Encoding::for_label_no_replacement(bytes[start + 3..].split(|&byte| byte == b']').next()?)
    });
    // A label that could be read as ASCII is not in UTF-16, whatever it says.
    declared.map_or(WINDOWS_1252, Encoding::output_encoding).decode(bytes).0.into_owned()
}

fn empty_board(root: &SgfNode<Prop>) -> Result<Position, GoError> {
    let (width, height) = match root.get_property("SZ") {
        None => (19, 19),
        Some(Prop::SZ((width, height))) => (usize::from(*width), usize::from(*height)),
        Some(_) => (0, 0),
    };
    if width.min(height) == 0 || width.max(height) > LONGEST_SIDE {
        return Err(GoError::new(format!(
            "the board's size, `SZ`, must be a number from 1 to {LONGEST_SIDE}"
        )));
    }
    Ok(Position::new(width, vec![Cell::Empty; width * height], [true; 4]))
}

fn replay(root: &SgfNode<Prop>, wanted: Option<u64>) -> Result<Position, GoError> {
    let mut position = empty_board(root)?;
    let (rules, mut played) = (position.rules(), 0);
    // Marks belong to the position that they were made on, so a move clears them.
    let mut marks: Vec<&Prop> = Vec::new();
    'nodes: for node in root.main_variation() {
        halt::checkpoint();
        let has_move = ["B", "W"].iter().any(|name| node.get_property(name).is_some());
        if has_move && wanted == Some(played) && !std::ptr::eq(node, root) {
            break;
        }
        let before = position.cells.clone();
        node.properties()
            .try_for_each(|property| set_up(&mut position, property))
            .map_err(at_move(played, has_move))?;
        if position.cells != before {
            position.banned = None;
            position.check_liberties(&rules).map_err(at_move(played, false))?;
        }
        for (player, made) in node.properties().filter_map(as_move) {
            if wanted == Some(played) {
                break 'nodes;
            }
            position = match made {
                // Old records write a pass as the point just off a 19 by 19 board.
                Move::Move(point)
                    if (point.x, point.y) != (19, 19) || position.width.max(position.height()) > 19 =>
                {
                    place(&position, point)
                        .and_then(|point| position.after_on(&rules, position.board(&rules), point, player))
                }
                _ => Ok(position.after_pass()),
            }
            .map_err(at_move(played, true))?;
            played += 1;
            marks.clear();
        }
        marks.extend(node.properties());
    }
    if let Some(wanted) = wanted.filter(|&wanted| wanted > played) {
        return Err(GoError::new(format!(
            "there is no move {wanted}: the main line of this record has {played}"
        )));
    }
    marks.into_iter().try_for_each(|mark| apply_mark(&mut position, mark)).map_err(at_move(played, false))?;
    position.close_frame()?;
    Ok(position)
}

/// Says where in the record a fault lies: at the move after so many, or before it.
fn at_move(played: u64, is_move: bool) -> impl Fn(GoError) -> GoError {
    move |error| {
        let place = match (is_move, played) {
            (true, _) => format!("at move {}", played + 1),
            (false, 0) => "before the first move".to_owned(),
            (false, _) => format!("after move {played}"),
        };
        GoError { message: format!("{place}, {}", error.message), ..error }
    }
}

fn as_move(property: &Prop) -> Option<(Player, Move)> {
    match property {
        Prop::B(made) => Some((Left, *made)),
        Prop::W(made) => Some((Right, *made)),
        _ => None,
    }
}

fn place(position: &Position, point: Point) -> Result<usize, GoError> {
    let (x, y, width, height) =
        (usize::from(point.x), usize::from(point.y), position.width, position.height());
    (x < width && y < height).then_some(y * width + x).ok_or_else(|| {
        let letter = |n: u8| char::from(if n < 26 { b'a' + n } else { b'A' + n - 26 });
        GoError::new(format!(
            "the point [{}{}] is off the {width} by {height} board",
            letter(point.x),
            letter(point.y)
        ))
    })
}

/// In reading order, so that the first fault is always the same one.
fn places(position: &Position, points: &HashSet<Point>) -> Result<Vec<usize>, GoError> {
    let mut points: Vec<Point> = points.iter().copied().collect();
    points.sort_by_key(|point| (point.y, point.x));
    points.into_iter().map(|point| place(position, point)).collect()
}

fn unreadable(name: &str, values: &[String]) -> GoError {
    let shown: String = values.join("][").chars().take(40).collect();
    GoError::new(format!("{name}[{}] does not name points", shown.escape_debug()))
}

/// Some programs write a decimal comma, or nothing for no komi.
fn set_komi(position: &mut Position, text: &str) -> Result<(), GoError> {
    let number = if text.trim().is_empty() { Some(0.0) } else { text.trim().replace(',', ".").parse().ok() };
    let quarters = number.map(|komi: f64| komi * 4.0).filter(|n| n.fract() == 0.0 && n.abs() < 1e9);
    let fault = || GoError::new(format!("the komi, {text:?}, is not a number of quarter points"));
    position.komi = Dyadic::new(quarters.ok_or_else(fault)? as i64, 2);
    Ok(())
}

fn set_up(position: &mut Position, property: &Prop) -> Result<(), GoError> {
    let (points, cell) = match property {
        Prop::AB(points) => (points, Cell::Mortal(Left)),
        Prop::AW(points) => (points, Cell::Mortal(Right)),
        Prop::AE(points) => (points, Cell::Empty),
        Prop::KM(komi) => return set_komi(position, &komi.to_string()),
        Prop::Invalid(name, values) if name == "KM" => return set_komi(position, &values.join(" ")),
        Prop::Invalid(name, values) if ["B", "W"].contains(&name.as_str()) => {
            return Err(unreadable(name, values));
        }
        Prop::Invalid(name, values) if ["AB", "AW", "AE"].contains(&name.as_str()) && values != &[""] => {
            return Err(unreadable(name, values));
        }
        _ => return Ok(()),
    };
    places(position, points)?.into_iter().for_each(|point| position.cells[point] = cell);
    Ok(())
}

fn apply_mark(position: &mut Position, property: &Prop) -> Result<(), GoError> {
    match property {
        Prop::SQ(points) => places(position, points)?.into_iter().try_for_each(|point| {
            if position.cells[point].stone().is_some() { position.mark_alive(point) } else { Ok(()) }
        }),
        Prop::TB(points) | Prop::TW(points) => {
            let owner = if let Prop::TB(_) = property { Left } else { Right };
            places(position, points)?.into_iter().try_for_each(|point| position.mark_territory(point, owner))
        }
        Prop::Invalid(name, values) if ["SQ", "TB", "TW"].contains(&name.as_str()) && values != &[""] => {
            Err(unreadable(name, values))
        }
        _ => Ok(()),
    }
}
