//! Swapping the players' roles.

use super::shape::{Shape, Stops};
use crate::engine::{Game, Options};
use crate::runtime::descend;

fn negative_shape(shape: &'static Shape) -> &'static Shape {
    shape.negative.get_or_init(|| {
        if let Some(compact) = shape.compact {
            return Shape::ups_and_star(-i128::from(compact.ups), compact.nim);
        }
        let Stops { right, at_most_left_stop, at_least_right_stop } = shape.stops;
        let [new_right, new_left] = descend(|| {
            shape.options().map(|side| {
                let mut side: Options = side.iter().map(|&option| (-option).plus_number(right)).collect();
                side.sort_unstable_by_key(Game::storage_key);
                side
            })
        });
        let stops =
            Stops { right, at_most_left_stop: at_least_right_stop, at_least_right_stop: at_most_left_stop };
        let negative = Shape::with_options(&new_left, &new_right, stops);
        negative.negative.get_or_init(|| shape);
        negative
    })
}

impl std::ops::Neg for Game {
    type Output = Game;
    fn neg(self) -> Game {
        Game { shift: -self.right_stop(), shape: negative_shape(self.shape) }
    }
}
