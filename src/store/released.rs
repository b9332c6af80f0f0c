//! Which of the first release's chunks may be wrong.

use super::layouts::Layouts;
use crate::value::Record;

/// What a step reaches that could make the first release go wrong. Its caches took records with the same
/// fields in another order for one, and did not notice that a file had been written.
#[derive(Default)]
pub struct Hazards {
    pub has_memo: bool,
    /// Of the records that it holds or can make.
    pub layouts: Layouts,
    makes_any_record: bool,
    caches_positions: bool,
    caches_play: bool,
    sees_order_of_fields: bool,
    has_tally: bool,
}

/// Which of the first release's chunks of a step are sure to be right.
pub enum Trust {
    All,
    /// Those whose records all have these layouts.
    Within(Layouts),
    Nothing,
}

/// A fact about the first release, and the builtins of which it was true. These lists never change.
type Trait = (fn(&mut Hazards) -> &mut bool, &'static [&'static str]);

const TRAITS: [Trait; 5] = [
    (|hazards| &mut hazards.caches_positions, &["position_value", "sensible_moves"]),
    (|hazards| &mut hazards.caches_play, &["score", "cost", "replay"]),
    (
        |hazards| &mut hazards.sees_order_of_fields,
        &["fields", "show", "join", "sweep", "latex", "svg", "tikz"],
    ),
    (|hazards| &mut hazards.has_tally, &["tally"]),
    (|hazards| &mut hazards.makes_any_record, &["record"]),
];

/// The first release's builtins that made records, besides `tally`, each with their fields.
const RECORD_MAKERS: [(&str, &str); 9] = [
    ("fields", "name value"),
    ("lines", "board first"),
    ("random_line", "board first"),
    ("best_move", "index part move score"),
    ("replay", "ply mover index part move temperature temperatures before after error tie"),
    ("sweep", "rule lines costly total worst"),
    ("wall", "t value slope"),
    ("scaffold", "t value slope options"),
    ("uptimal_expansion", "number digits nim"),
];

impl Hazards {
    pub fn note_builtin(&mut self, name: &str, is_in_library: bool) {
        // That library puts a record into words only in its error messages.
        if is_in_library && matches!(name, "show" | "join") {
            return;
        }
        TRAITS.iter().filter(|known| known.1.contains(&name)).for_each(|known| *known.0(self) = true);
        if let Some((_, fields)) = RECORD_MAKERS.iter().find(|maker| maker.0 == name) {
            self.layouts.add(Record::layout(fields.split(' ')));
        }
    }

    pub fn trust(&self, reads_files: bool) -> Trust {
        let caches_values = self.has_memo || self.caches_positions;
        let may_be_stale = reads_files && (caches_values || self.caches_play);
        let has_records = |layouts: &Layouts| self.makes_any_record || !layouts.is_empty();
        let mut layouts = self.layouts.clone();
        // A tally is given records to sort before it has made any of its own.
        let sorts_records = self.has_tally && has_records(&layouts);
        if self.has_tally {
            layouts.add(Record::layout(["value", "count"]));
        }
        // Where a step can give some fields only one order, a record that has that order is the right one,
        // whatever a cache held from the statements before.
        let sure = if self.makes_any_record { Layouts::default() } else { layouts.without_rivals() };
        let may_mistake_order = match caches_values {
            true => sorts_records || (self.sees_order_of_fields && has_records(&layouts)),
            false => sorts_records && (self.makes_any_record || !layouts.is_subset(&sure)),
        };
        match () {
            _ if may_be_stale || may_mistake_order => Trust::Nothing,
            _ if self.has_memo && has_records(&layouts) => Trust::Within(sure),
            _ => Trust::All,
        }
    }
}
