//! A collection changes no answer, and frees nothing that is still held. `.ci/sanitize` runs these too.

use crate::common::{Run, finish, miai, root};
use miai::{Session, Value};

fn run(is_forced: bool, more: &[&str]) -> Run {
    let mut command = miai();
    command.env_remove("MIAI_COLLECT_ALWAYS").envs(is_forced.then_some(("MIAI_COLLECT_ALWAYS", "1")));
    finish(command.arg("run").arg(root().join("tests/fixtures/collected.miai")).args(more))
}

#[test]
fn every_kind_of_value_outlives_a_collection_after_every_item() {
    let (plain, store) = (run(false, &[]), tempfile::tempdir().unwrap());
    assert!(plain.status == Some(0) && plain.out.len() > 5000, "{}", plain.err);
    let store = format!("--store={}", store.path().display());
    for more in [&["--threads=1"][..], &["--threads=3"], &["--threads=2", &store]] {
        let forced = run(true, more);
        assert_eq!((forced.status, &forced.out), (Some(0), &plain.out), "{more:?}\n{}", forced.err);
    }
}

/// Drops enough to start a collection, unless another test's session is in the way.
fn litter(session: &mut Session, round: u64) {
    session.run(&format!("let junk = [{{k + {round}|{{k|-k}}}} for k in 1..20]")).unwrap();
    session.bind("junk", " ".repeat(8 << 20).as_str());
    session.bind("junk", 0);
}

const GAME: &str = "{70001/1073741824|{-3|-77}}";

#[test]
fn what_an_embedder_holds_outlives_its_session() {
    let mut first = Session::new();
    first.run(&format!("let g = {GAME} + 1")).unwrap();
    let function = first.evaluate("x -> g + x").unwrap();
    let item = first.evaluate(&format!("[(g = {GAME})]")).unwrap().items().unwrap().next().unwrap();
    let listed: Value = [item.field("g").unwrap()].into_iter().collect();
    drop((first, item));
    let mut second = Session::new();
    (0..3).for_each(|round| litter(&mut second, round));
    assert_eq!(listed.to_string(), format!("[{GAME}]"));
    assert_eq!(second.call(&function, &[(-1).into()]).unwrap().to_string(), GAME);
}

#[test]
fn sessions_at_work_side_by_side_keep_their_games() {
    let work = |seed: u64| {
        let mut session = Session::new();
        session.set_threads(2).unwrap();
        let pool = format!("[random_game([{seed}, k], (depth = 3)) for k in 1..40]");
        session.run(&format!("let pool = {pool}")).unwrap();
        for round in 0..3 {
            litter(&mut session, round);
            session.run(&format!("assert pool == {pool} and all(g - g == 0 for g in pool)")).unwrap();
        }
        session.evaluate("len(pool)").unwrap().to_string()
    };
    let threads = [1, 2, 3].map(|seed| std::thread::spawn(move || work(seed)));
    assert_eq!(threads.map(|thread| thread.join().unwrap()), ["40"; 3]);
}

#[test]
fn a_sink_may_run_another_session() {
    let (mut outer, mut inner, mut seen) = (Session::new(), Session::new(), Vec::new());
    let sink = |value: Value| {
        litter(&mut inner, 9);
        seen.push(value);
        Ok(())
    };
    outer.stream(&format!("let g = {GAME}; g + 0; g"), sink).unwrap();
    assert_eq!(seen.iter().map(Value::to_string).collect::<Vec<_>>(), [GAME; 2]);
}
