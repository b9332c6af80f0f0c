//! A scene as a TikZ picture, which needs no library.

use super::scene::{Anchor, Colour, DOT_RADIUS, Mark, Scene, Xy, rounded};

/// At this scale `\footnotesize` text takes no more room than was left for it.
const POINTS_TO_A_PIXEL: f64 = 0.6;
/// TeX refuses any length over 16383 points, and a picture may reach both ways from its origin.
const WIDEST: f64 = 8000.0 / POINTS_TO_A_PIXEL;

/// `None` if it is too large for TeX.
pub fn picture(scene: &Scene) -> Option<String> {
    let page = scene.page();
    let opening = format!(
        r"\begin{{tikzpicture}}[x={POINTS_TO_A_PIXEL}pt, y=-{POINTS_TO_A_PIXEL}pt, line join=round, inner sep=0, font=\footnotesize]"
    );
    let lines =
        [opening].into_iter().chain(scene.marks.iter().map(command)).chain([r"\end{tikzpicture}".into()]);
    let fits = (page.right - page.left).max(page.bottom - page.top) <= WIDEST;
    fits.then(|| lines.collect::<Vec<String>>().join("\n"))
}

fn command(mark: &Mark) -> String {
    match mark {
        Mark::Line(points, pen) => {
            let dashes = pen.dashes.map_or(String::new(), |(on, off)| {
                format!(", dash pattern=on {} off {}", length(on.into()), length(off.into()))
            });
            let path = points.iter().copied().map(place).collect::<Vec<String>>().join(" -- ");
            format!(r"  \draw[{}, line width={}{dashes}] {path};", colour(pen.colour), length(pen.width))
        }
        Mark::Dot(centre, fill) => {
            format!(r"  \fill[{}] {} circle ({});", colour(*fill), place(*centre), length(DOT_RADIUS))
        }
        Mark::Bar(area, fill) => {
            let [from, to] = [(area.left, area.top), (area.right, area.bottom)].map(place);
            format!(r"  \fill[{}] {from} rectangle {to};", colour(*fill))
        }
        Mark::Text(at, anchor, label, ink) => {
            let anchor = match anchor {
                Anchor::Start => "mid west",
                Anchor::Middle => "mid",
                Anchor::End => "mid east",
            };
            format!(r"  \node[{}, anchor={anchor}] at {} {{{}}};", colour(*ink), place(*at), label.latex)
        }
    }
}

fn place((x, y): Xy) -> String {
    format!("({},{})", rounded(x), rounded(y))
}

fn length(pixels: f64) -> String {
    format!("{}pt", rounded(pixels * POINTS_TO_A_PIXEL))
}

fn colour(Colour(red, green, blue): Colour) -> String {
    format!("color={{rgb,255:red,{red};green,{green};blue,{blue}}}")
}
