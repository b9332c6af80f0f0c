use super::*;
use crate::engine::Form;
use crate::engine::Player::{Left, Right};
use crate::engine::ko::testing::{integer, ko_forms, samples};
use crate::engine::ko::{KoForm, KoOption, Node, resting_scores};
use crate::engine::loopy;
use crate::engine::testing::forms;
use crate::go::Local;
use crate::go::tests::boxes;
use crate::play::optimal;
use indexmap::IndexSet;
use proptest::collection::vec;

fn board<'a>(graphs: &[&'a KoGraph], first: Player) -> KoBoard<'a> {
    KoBoard::new(&graphs.iter().map(|&graph| Part::from(graph)).collect::<Vec<_>>(), first)
}

/// The rules as they are stated, by sweeping over every state: what `pessimist` is sure of, high for Left.
/// `opening` restricts the first turn.
fn plain(graphs: &[&KoGraph], first: Player, pessimist: Player, opening: Option<Choice>) -> Option<Rational> {
    let resting: Vec<_> =
        graphs.iter().map(|graph| resting_scores(graph)[pessimist as usize].clone()).collect();
    type Plain = (Vec<Node>, Player, Option<(usize, Node)>, bool, Option<Choice>);
    let mut states = IndexSet::<Plain>::from([(vec![0; graphs.len()], first, None, false, opening)]);
    // For each state, the turns: the next state if any, and the points from the pessimist's side.
    let mut turns: Vec<Vec<(Option<usize>, Option<Rational>)>> = Vec::new();
    while let Some((nodes, mover, ban, follows_pass, only)) = states.get_index(turns.len()).cloned() {
        let (mut own, is_open) = (Vec::new(), |choice: Choice| only.is_none_or(|only| only == choice));
        for (index, graph) in graphs.iter().enumerate() {
            for (place, made) in graph.moves(nodes[index], mover).iter().enumerate() {
                let is_ko = graph.moves(made.to, mover.opponent()).iter().any(|back| back.to == nodes[index]);
                let mut next =
                    (nodes.clone(), mover.opponent(), is_ko.then_some((index, nodes[index])), false, None);
                next.0[index] = made.to;
                if ban != Some((index, made.to)) && is_open(Some((index, place))) {
                    own.push((Some(states.insert_full(next).0), Some(pessimist.view(made.banked).into())));
                }
            }
        }
        let rest = (0..nodes.len())
            .try_fold(Rational::ZERO, |sum, i| Some(&sum + resting[i][nodes[i] as usize].as_ref()?));
        own.extend(is_open(None).then(|| match follows_pass {
            true => (None, rest.map(|rest| view(pessimist, &rest))),
            false => (
                Some(states.insert_full((nodes, mover.opponent(), None, ban.is_none(), None)).0),
                Some(Rational::ZERO),
            ),
        }));
        turns.push(own);
    }
    let (mut scores, mut changed) = (vec![None::<Rational>; turns.len()], true);
    while std::mem::take(&mut changed) {
        for (place, own) in turns.iter().enumerate().rev() {
            let worths = own.iter().map(|(next, points)| match next {
                Some(next) => Some(scores[*next].as_ref()? + points.as_ref()?),
                None => points.clone(),
            });
            let score = if states[place].1 == pessimist { worths.max() } else { worths.min() }.flatten();
            changed |= std::mem::replace(&mut scores[place], score.clone()) != score;
        }
    }
    let banked: crate::engine::Dyadic = graphs.iter().map(|graph| graph.banked).sum();
    Some(&view(pessimist, scores[0].as_ref()?) + &banked.into())
}

/// Says whether the board has a score.
fn check(graphs: &[&KoGraph], first: Player) -> bool {
    let scores = Player::BOTH.map(|pessimist| plain(graphs, first, pessimist, None));
    let Ok((score, choice)) = board(graphs, first).best_move() else {
        assert!(scores[0] != scores[1] || scores[0].is_none());
        assert_eq!(board(graphs, first).best(), Err(Unsolved::Repetition(scores)));
        return false;
    };
    assert_eq!(scores, [Some(score.clone()), Some(score.clone())]);
    assert_eq!(plain(graphs, first, first, Some(choice)).as_ref(), Some(&score));
    if score != Rational::ZERO {
        assert_eq!(board(graphs, first).winner(), Ok(if score > Rational::ZERO { Left } else { Right }));
    }
    true
}

#[test]
fn the_search_agrees_with_plain_minimax_on_forms_with_kos() {
    let mut solved = 0;
    for (index, (kos, others)) in
        samples((vec(ko_forms(), 1..3), vec(forms(2), 0..3)), 120).into_iter().enumerate()
    {
        let graphs: Vec<KoGraph> =
            kos.iter().map(KoForm::graph).chain(others.into_iter().map(KoGraph::from)).collect();
        solved += usize::from(check(&graphs.iter().collect::<Vec<_>>(), Player::BOTH[index % 2]));
    }
    assert_eq!(solved, 120);
}

#[test]
fn the_search_agrees_with_plain_minimax_on_any_graph() {
    let option = proptest::prop_oneof![(0..4usize).prop_map(KoOption::Node), (-5..6i64).prop_map(integer)];
    use proptest::strategy::Strategy;
    let nodes = vec([vec(option.clone(), 0..3), vec(option, 0..3)], 4);
    let mut outcomes = [0, 0];
    for (nodes, other) in samples((nodes, forms(2)), 400) {
        let Ok(form) = KoForm::new(&loopy::MoveGraph { nodes }) else { continue };
        outcomes[usize::from(check(&[&form.graph(), &other.into()], Left))] += 1;
    }
    assert!(outcomes[0] > 30 && outcomes[1] > 30, "{outcomes:?}");
}

#[test]
fn the_search_agrees_with_plain_minimax_on_go_regions() {
    let locals: Vec<Local> =
        [boxes(2, 2, 150), boxes(1, 4, 50)].concat().into_iter().flat_map(Local::new).collect();
    let (kos, others): (Vec<&Local>, Vec<&Local>) =
        locals.iter().partition(|local| local.game.short().is_none());
    assert!(kos.len() >= 25, "{}", kos.len());
    for (index, (ko, other)) in kos.iter().zip(others.iter().chain(&kos).rev().step_by(3)).enumerate() {
        check(&[&ko.game.graph, &other.game.graph], Player::BOTH[index % 2]);
    }
}

#[test]
fn with_no_ko_it_is_ordinary_optimal_play() {
    for parts in samples(vec(forms(2), 0..4), 200) {
        let graphs: Vec<KoGraph> = parts.iter().map(|&form: &Form| form.into()).collect();
        let graphs: Vec<&KoGraph> = graphs.iter().collect();
        for first in Player::BOTH {
            let best = Rational::from(optimal::best(&parts, first));
            assert_eq!(board(&graphs, first).best().as_ref(), Ok(&best));
            assert_eq!(board(&graphs, first).winner(), Ok(optimal::winner(&parts, first)));
            assert_eq!(plain(&graphs, first, Left, None), Some(best));
        }
    }
}
