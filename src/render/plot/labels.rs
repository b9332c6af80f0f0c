//! Finding room for labels.

use crate::render::scene::{Anchor, Area, Colour, GREY, LINE_HEIGHT, Label, Pen, Scene, Xy};

/// How far a label stands from its point, and how much further at each new try.
const STEP: f64 = 7.0;
/// Past so many tries in each direction, any free place will do.
const TIDY_RINGS: u32 = 12;
const LEADER: Pen = Pen::solid(GREY, 0.6);

/// What labels must keep clear of.
#[derive(Default)]
pub struct Obstacles {
    pub dots: Vec<Area>,
    labels: Vec<Area>,
    lines: Vec<[Xy; 2]>,
}

impl Obstacles {
    pub fn add_line(&mut self, points: &[Xy]) {
        self.lines.extend(points.array_windows());
    }

    fn is_clear(&self, area: Area) -> bool {
        !self.dots.iter().chain(&self.labels).any(|other| other.overlaps(area.grown(1.0)))
            && !self.lines.iter().any(|&[a, b]| area.grown(1.0).is_crossed(a, b))
    }

    /// Writes a label at the nearest free place in any of `directions`, with a line to it if that is far.
    /// No direction may be level, or that line would pass for a minus sign.
    pub fn place(&mut self, scene: &mut Scene, point: Xy, directions: &[Xy], label: Label, colour: Colour) {
        let mut tries = (1..).flat_map(|ring| directions.iter().map(move |&direction| (ring, direction)));
        let free = tries.find_map(|(ring, (across, down)): (u32, Xy)| {
            let reach = STEP * f64::from(ring);
            let end = (point.0 + across * reach, point.1 + down * reach);
            let anchor = match () {
                _ if across < 0.0 => Anchor::End,
                _ if across > 0.0 => Anchor::Start,
                _ => Anchor::Middle,
            };
            let place = (end.0, end.1 + down * LINE_HEIGHT / 2.0);
            let area = Area::of_text(place, anchor, &label);
            // A label beside another dot would seem to be that dot's, and a line at 45 degrees would hide in a wall.
            let misleads = || {
                let is_other = |dot: &&Area| !dot.overlaps(Area::around(point, 1.0));
                self.dots.iter().filter(is_other).any(|dot| dot.overlaps(area.grown(STEP)))
                    || self.labels.iter().any(|other| other.is_crossed(point, end))
                    || (ring > 1 && across.abs() == down.abs())
            };
            (self.is_clear(area) && (ring > TIDY_RINGS || !misleads())).then_some((end, place, anchor))
        });
        let (end, place, anchor) = free.expect("far enough out, nothing is in the way");
        if (end.0 - point.0).abs().max((end.1 - point.1).abs()) > 1.5 * STEP {
            scene.line([point, end], LEADER);
            self.add_line(&[point, end]);
        }
        self.labels.push(Area::of_text(place, anchor, &label).grown(1.0));
        scene.text(place, anchor, label, colour);
    }
}

/// Heights for lines of text, in falling order as `wanted` is, and as near to those as leaves each its room.
pub fn spread(wanted: &[f64]) -> Vec<f64> {
    // Runs of lines that touch: how many, and the sum of where each would have the run begin.
    let mut runs: Vec<(f64, f64)> = Vec::new();
    for &height in wanted {
        let (mut count, mut sum) = (1.0, height);
        while let Some((earlier, total)) =
            runs.pop_if(|(earlier, total)| *total / *earlier - *earlier * LINE_HEIGHT < sum / count)
        {
            (count, sum) = (earlier + count, total + sum + count * earlier * LINE_HEIGHT);
        }
        runs.push((count, sum));
    }
    let lines =
        |(count, sum): (f64, f64)| (0..count as u32).map(move |i| sum / count - f64::from(i) * LINE_HEIGHT);
    runs.into_iter().flat_map(lines).collect()
}
