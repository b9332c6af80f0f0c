//! A scene as a TikZ picture, which needs no library.

use super::scene::{Anchor, Area, Colour, DOT_RADIUS, Mark, Pen, Scene, Xy, enclosing, rounded};

/// At this scale `\footnotesize` text takes about the room that was left for it.
const POINTS_TO_A_PIXEL: f64 = 0.6;
const POINTS_TO_AN_INCH: f64 = 72.27;
/// TeX refuses any length over 16383 points, and a picture may reach both ways from its origin.
const MOST_POINTS: f64 = 8000.0;
/// In points, as LaTeX's `article` has them.
const TEXT_WIDTH: f64 = 345.0;
const PARAGRAPH_INDENT: f64 = 15.0;

/// `None` if it is too large for TeX.
pub fn picture(scene: &Scene) -> Option<String> {
    // The pen of a line at the very edge sticks out a little.
    let extent = enclosing(scene.marks.iter().map(typeset_area)).grown(1.0);
    let natural = extent.width() * POINTS_TO_A_PIXEL;
    let wanted = match scene.width {
        Some(width) => Some(width.in_units(POINTS_TO_AN_INCH)),
        None => (natural > TEXT_WIDTH).then_some(TEXT_WIDTH - PARAGRAPH_INDENT),
    };
    let unit = wanted.map_or(POINTS_TO_A_PIXEL, |wanted| thousandths_below(wanted / extent.width()));
    let longest = scene.page().width().max(scene.page().height());
    if longest * unit.max(POINTS_TO_A_PIXEL) > MOST_POINTS {
        return None;
    }

    let writer = Writer { unit };
    let shrunk = writer.shrinkage();
    let nodes = if shrunk < 1.0 { format!(", nodes={{scale={shrunk}}}") } else { String::new() };
    let opening = format!(
        r"\begin{{tikzpicture}}[x={unit}pt, y=-{unit}pt, line join=round, inner sep=0, font=\footnotesize{nodes}]"
    );
    // With its box given, it is never wider than was asked, whatever the document's fonts are.
    let frame = wanted.map(|_| format!(r"  \useasboundingbox {};", rectangle(extent)));
    let marks = scene.marks.iter().map(|mark| writer.command(mark));
    let lines = [opening].into_iter().chain(frame).chain(marks).chain([r"\end{tikzpicture}".into()]);
    Some(lines.collect::<Vec<String>>().join("\n"))
}

fn thousandths_below(x: f64) -> f64 {
    (x * 1000.0).floor().max(1.0) / 1000.0
}

/// A mark's area, with the spaces that TeX puts around a game's bars and after its commas.
fn typeset_area(mark: &Mark) -> Area {
    const PIXELS_TO_A_SPACE: f64 = 3.0;
    let area = mark.area();
    let Mark::Text(_, anchor, label, _) = mark else { return area };
    let spaces = 2 * label.latex.matches(r"\mid").count() + label.latex.matches(", ").count();
    let more = PIXELS_TO_A_SPACE * spaces as f64;
    let leftwards = more * f64::from(*anchor as u8) / 2.0;
    Area { left: area.left - leftwards, right: area.right + more - leftwards, ..area }
}

struct Writer {
    /// Points to a pixel.
    unit: f64,
}

impl Writer {
    /// Text and pens shrink with the picture, and keep their size when it grows.
    fn shrinkage(&self) -> f64 {
        thousandths_below(self.unit / POINTS_TO_A_PIXEL).min(1.0)
    }

    fn command(&self, mark: &Mark) -> String {
        match mark {
            Mark::Line(points, pen) => format!(r"  \draw[{}] {};", self.pen(pen), path(points)),
            Mark::Polygon(points, fill) => {
                format!(r"  \fill[color={}] {} -- cycle;", rgb(*fill), path(points))
            }
            Mark::Dot(centre, fill) => {
                format!(
                    r"  \fill[color={}] {} circle ({});",
                    rgb(*fill),
                    place(*centre),
                    self.length(DOT_RADIUS)
                )
            }
            Mark::Bar(area, fill) => format!(r"  \fill[color={}] {};", rgb(*fill), rectangle(*area)),
            Mark::Pill(area, fill, pen) => {
                let (paint, radius) =
                    (format!("{}, fill={}", self.pen(pen), rgb(*fill)), area.height() / 2.0);
                if rounded(area.width()) == rounded(area.height()) {
                    return format!(
                        r"  \draw[{paint}] {} circle ({});",
                        place(area.centre()),
                        rounded(radius)
                    );
                }
                let corners = thousandths_below(radius * self.unit);
                format!(r"  \draw[{paint}, rounded corners={corners}pt] {};", rectangle(*area))
            }
            Mark::Text(at, anchor, label, ink) => {
                let anchor = match anchor {
                    Anchor::Start => "mid west",
                    Anchor::Middle => "mid",
                    Anchor::End => "mid east",
                };
                format!(
                    r"  \node[color={}, anchor={anchor}] at {} {{{}}};",
                    rgb(*ink),
                    place(*at),
                    label.latex
                )
            }
        }
    }

    fn pen(&self, pen: &Pen) -> String {
        let dashes = pen.dashes.map_or(String::new(), |(on, off)| {
            format!(", dash pattern=on {} off {}", self.length(on.into()), self.length(off.into()))
        });
        format!("color={}, line width={}{dashes}", rgb(pen.colour), self.length(pen.width))
    }

    fn length(&self, pixels: f64) -> String {
        format!("{}pt", rounded(pixels * POINTS_TO_A_PIXEL * self.shrinkage()).max(0.1))
    }
}

fn place((x, y): Xy) -> String {
    format!("({},{})", rounded(x), rounded(y))
}

fn path(points: &[Xy]) -> String {
    // TeX cannot read a line of any length.
    const POINTS_TO_A_LINE: usize = 1000;
    let line = |points: &[Xy]| points.iter().copied().map(place).collect::<Vec<String>>().join(" -- ");
    points.chunks(POINTS_TO_A_LINE).map(line).collect::<Vec<String>>().join("\n    -- ")
}

fn rectangle(area: Area) -> String {
    format!("{} rectangle {}", place((area.left, area.top)), place((area.right, area.bottom)))
}

fn rgb(Colour(red, green, blue): Colour) -> String {
    format!("{{rgb,255:red,{red};green,{green};blue,{blue}}}")
}
