//! A scene as SVG. It has its own white ground and no style sheet, so it looks the same on any page.

use super::scene::{Anchor, Colour, DOT_RADIUS, FONT_SIZE, Mark, Pen, Scene, Xy, rounded};

const PIXELS_TO_AN_INCH: f64 = 96.0;

pub fn document(scene: &Scene) -> String {
    let page = scene.page();
    let [left, top] = [page.left, page.top].map(|edge| rounded(edge.floor()));
    let [width, height] = [page.right - left, page.bottom - top].map(f64::ceil);
    let size = format!(r#"width="{width}" height="{height}""#);
    let scale = scene.width.map_or(1.0, |wanted| wanted.in_units(PIXELS_TO_AN_INCH) / width);
    let shown = format!(r#"width="{}" height="{}""#, rounded(width * scale), rounded(height * scale));
    let opening = [
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" {shown} viewBox="{left} {top} {width} {height}" role="img" font-family="sans-serif" font-size="{FONT_SIZE}" stroke-linejoin="round">"#
        ),
        format!("<title>{}</title>", escape(&scene.description)),
        format!(r#"<rect x="{left}" y="{top}" {size} rx="6" fill="white"/>"#),
    ];
    let lines = opening.into_iter().chain(scene.marks.iter().map(element)).chain(["</svg>".to_owned()]);
    lines.collect::<Vec<String>>().join("\n")
}

fn element(mark: &Mark) -> String {
    match mark {
        Mark::Line(points, pen) => {
            format!(r#"<polyline points="{}" fill="none" {}/>"#, path(points), stroke(pen))
        }
        Mark::Polygon(points, colour) => {
            format!(r#"<polygon points="{}" fill="{}"/>"#, path(points), hex(*colour))
        }
        Mark::Pill(area, fill, pen) => {
            let paint = format!(r#"fill="{}" {}"#, hex(*fill), stroke(pen));
            let [x, y, width, height, radius] =
                [area.left, area.top, area.width(), area.height(), area.height() / 2.0].map(rounded);
            if width == height {
                let [x, y] = <[f64; 2]>::from(area.centre()).map(rounded);
                return format!(r#"<circle cx="{x}" cy="{y}" r="{radius}" {paint}/>"#);
            }
            format!(r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" rx="{radius}" {paint}/>"#)
        }
        Mark::Dot((x, y), colour) => {
            let [x, y] = [*x, *y].map(rounded);
            format!(r#"<circle cx="{x}" cy="{y}" r="{DOT_RADIUS}" fill="{}"/>"#, hex(*colour))
        }
        Mark::Bar(area, colour) => {
            let [x, y, width, height] =
                [area.left, area.top, area.right - area.left, area.bottom - area.top].map(rounded);
            format!(r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" fill="{}"/>"#, hex(*colour))
        }
        Mark::Text((x, y), anchor, label, colour) => {
            // The baseline is given, since not every viewer can centre a line of text.
            let [x, y] = [*x, y + 0.35 * FONT_SIZE].map(rounded);
            let anchor = match anchor {
                Anchor::Start => "start",
                Anchor::Middle => "middle",
                Anchor::End => "end",
            };
            let (colour, text) = (hex(*colour), escape(&label.text));
            format!(r#"<text x="{x}" y="{y}" text-anchor="{anchor}" fill="{colour}">{text}</text>"#)
        }
    }
}

fn path(points: &[Xy]) -> String {
    let points: Vec<String> = points.iter().map(|&(x, y)| format!("{},{}", rounded(x), rounded(y))).collect();
    points.join(" ")
}

fn stroke(pen: &Pen) -> String {
    let dashes = pen.dashes.map(|(on, off)| format!(r#" stroke-dasharray="{on} {off}""#));
    format!(r#"stroke="{}" stroke-width="{}"{}"#, hex(pen.colour), pen.width, dashes.unwrap_or_default())
}

fn hex(Colour(red, green, blue): Colour) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// For the content of an element. A label's control characters are spelt out already.
fn escape(text: &str) -> String {
    let text = text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    // XML has no way to write these two.
    text.replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}
