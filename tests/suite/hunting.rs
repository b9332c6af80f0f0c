//! The tools for hunting: seeded draws, enumeration, shrinking, the search over rules, and the two strategies.

use crate::common::{error, output, run};

/// Users keep seeds, so these may never change.
#[test]
fn a_seed_gives_the_same_draw_in_every_release() {
    let draws = [
        (
            r#"[random_item(seed, 1..10^18) for seed in [0, -1, "a", [], [1, "a", [2]]]]"#,
            "[69283691014535179, 701212918529591754, 804264288797829589, 730976478985842545, 409084758705952028]",
        ),
        ("random_game(1, (spread = 2^63 - 1))", "{464021199476879|{0|-237097730415842070}}"),
        (
            r#"random_game("x", (depth = 4, branching = 3, density = 2/3, gaps = [-1, 0, 1/2, 3]))"#,
            "{1|{0|-1/2}}",
        ),
        ("random_form([1, 2], (branching = 2, spread = 1000))", "form {{71|99,41}|0,1}"),
        ("random_pool(3, 4, (spread = 5))", "[{3|{0|-1}}, {{4|3}|0}, {{6|2}|{0|-1}}, {{8|3}|0}]"),
        (
            "random_board(4, [2, 5], (depth = 3))",
            "[{{20|{8|7}}|{{8|0}|{-2|-3}}}, {2|0}, {{{15|2}|1}|0}, {1|0}, {{28|{27|19}}|{0|-2}}]",
        ),
        ("random_line(5, 1..3)", "(board = [{{69|55}|{0|-2}}], first = Left)"),
    ];
    for (code, draw) in draws {
        assert_eq!(output(code), draw, "{code}");
    }
}

#[test]
fn draws_keep_to_their_settings() {
    output(
        "let below(f) = left_options(f) + right_options(f)
         let depth(f) = if is_form(f) then 1 + max(depth(h) for h in below(f)) else 0
         let width(f) = if not is_form(f) then 0
             else max([len(left_options(f)), len(right_options(f))] + [width(h) for h in below(f)])
         let settings = (depth = 3, branching = 2, gaps = [1/2, 5])
         let forms = [random_form(seed, settings) for seed in 1..200]
         assert sort(distinct(depth(f) for f in forms)) == [1, 2, 3]
         assert max(width(f) for f in forms) == 2
         assert sort(distinct([right_stop(f), left_stop(f)] for f in forms)) == [[0, 1/2], [0, 5]]
         assert forms == [random_game(seed, settings) for seed in 1..200]
         assert all(depth(random_form(seed, (depth = 3, density = d))) == 1 + 2 * d for seed in 1..50 for d in 0..1)
         assert sort(distinct(left_stop(random_game(seed, (spread = 5))) for seed in 1..200)) == 1..5
         assert len(distinct(random_pool(1, 20, (gaps = 0..2)))) == 20
         assert sort(distinct(len(random_board(seed, [1, 4])) for seed in 1..20)) == [1, 4]",
    );
}

#[test]
fn enumeration_agrees_with_plain_loops() {
    output(
        "assert multisets(1..5, 3) == [[a, b, c] for a in 1..5 for b in a..5 for c in b..5]
         assert subsets(1..5, 3) == [[a, b, c] for a in 1..5 for b in a + 1..5 for c in b + 1..5]
         assert subsets(1..2, 0..3) == [[], [1], [2], [1, 2]]
         assert len(all_forms([0, 1], 2, 1)) == 2 + (2 + 2^2)^2
         let values = distinct(canonical(f) for f in all_forms([0, 1], 2, 2))
         let games = all_games([0, 1], 2, 2)
         assert len(games) == len(values) and len(distinct(games + values)) == len(games)",
    );
}

#[test]
fn a_hunt_gives_the_first_failure_at_any_thread_count_and_it_pastes_back() {
    let setup = "let draw(seed) = random_line(seed, 2..4, (depth = 3))
                 let claim(line) = cost(line.board, line.first, [hottest]) < 5\n";
    let code = format!(
        "{setup}let found = hunt(draw, claim, 10^9)
         assert [seed for seed in 1..found.tried if not claim(draw(seed))] == [found.tried]
         found.witness"
    );
    let [one, many] = ["1", "5"].map(|threads| run(&["--threads", threads, "-e", &code]));
    assert_eq!(one.status, Some(0), "{}", one.err);
    assert_eq!(one, many);
    assert_eq!(output(&format!("{setup}claim({})", one.out)), "false");
    assert_eq!(output("hunt(random_game, g -> g - g == 0, 300)"), "(refuted = false, tried = 300)");
}

#[test]
fn shrinking_reaches_the_least_witness_of_simple_claims() {
    let cases = [
        ("shrink(1..1000, items -> len(items) < 3)", "[0, 0, 0]"),
        ("shrink(10^30/7, x -> x < 5)", "5"),
        ("shrink({{90|{41|7}}|{3|-60}}, g -> temperature(g) < 2)", "{4|0}"),
        (
            "shrink((n = 40, first = Right), case -> 1/(case.n - 20) > 1 or case.n < 9)",
            "(n = 9, first = Left)",
        ),
    ];
    for (code, witness) in cases {
        assert_eq!(output(code), witness, "{code}");
    }
}

#[test]
fn the_search_over_rules_chooses_on_the_seen_lines_alone() {
    output(
        "let rules = rules_from([hottest], (local = local, deny = deny), 1)
         let for_local = [(board = [{20|{16|0}}, {20|{16|0}}, {10|{8|0}}], first = Left)]
         let for_deny = [(board = [{5|1}, {5|1}, {6|{3|1}}], first = Left)]
         let report(seen, other) =
             [[row.rule, row.lines, row.total] for row in search_rules(rules, seen, (other = other), 1)]
         assert report(for_local, for_deny) == [[\"local\", 1, 0], [\"local\", 1, 1]]
         assert report(for_deny, for_local)[1][0] == \"deny\"
         let repeats = line_costs(for_local + for_deny + for_deny, [hottest])
         assert report(for_local, repeats) == report(for_local, for_deny)
         assert len(fields(rules_from([], (a = 1, b = 2, c = 3, d = 4), 3))) == 4 + 4 * 3 + 4 * 3 * 2",
    );
}

/// Boards of games and of forms, with several options a side, infinitesimals, numbers and fractions.
const VARIED_LINES: &str = "
    let kinds = [(depth = 3, density = 3/4), (depth = 4, spread = 8),
                 (depth = 3, branching = 2, gaps = [-1, 0, 1/2, 1, 3, 8])]
    let draw(seed) = (
        board = [random_item([seed, k], [random_game, random_form])([seed, k], kinds[seed % 3])
                 for k in 0..random_item(seed, 0..2)],
        first = random_item([seed], [Left, Right]))
    let gets(line, rule, least) = for_player(line.first, score(line.board, line.first, rule) - least) >= 0
    let gets_the_mean(rule) = line -> gets(line, rule, sum(mean(g) for g in line.board))
    let check(claim) = hunt(draw, claim, 1500)
";

#[test]
fn moving_first_each_strategy_gets_the_mean() {
    for rule in ["sentestrat", "thermostrat"] {
        let found = output(&format!("{VARIED_LINES}check(gets_the_mean({rule}))"));
        assert_eq!(found, "(refuted = false, tried = 1500)", "{rule}");
    }
}

#[test]
fn thermostrat_gets_the_compound_score_and_keeps_within_the_bound() {
    let claim = "line -> gets(line, thermostrat, compound(line.board, line.first).score) and
        cost(line.board, line.first, thermostrat) <= bound(line.board)";
    assert_eq!(output(&format!("{VARIED_LINES}check({claim})")), "(refuted = false, tried = 1500)");
}

#[test]
fn without_their_choice_of_option_or_of_part_the_strategies_miss_the_mean() {
    for rule in ["take(sentestrat, 2)", "take(thermostrat, 2)", "drop(thermostrat, 2)"] {
        let misses = format!("{VARIED_LINES}all(gets_the_mean({rule})(draw(seed)) for seed in 1..1500)");
        assert_eq!(output(&misses), "false", "{rule}");
    }
}

#[test]
fn bad_arguments_are_explained() {
    let cases = [
        ("random_game(1/2)", "a string, or a list of seeds"),
        ("random_game(1, (dept = 2))", "did you mean `depth`?"),
        ("random_game(1, (density = 2))", "fraction from 0 to 1"),
        ("random_game(1, (depth = 10^6, density = 1))", "--max-options"),
        ("random_item(1, [])", "no item to draw"),
        ("random_pool(1, 5, (depth = 1, spread = 2))", "only 2 of the 5"),
        ("all_games([0], -1, 1)", "`depth` must be a whole number"),
        ("hunt(random_game, g -> 1, 5)", "while testing the claim on {42|{0|-5}}"),
        ("hunt(random_game, g -> true, *)", "must be a whole number"),
        ("shrink(1, x -> true)", "no witness"),
        ("search_rules((a = [hottest]), lines([+-1], 2), (b = []), -1)", "`winners` must be a whole number"),
    ];
    for (code, words) in cases {
        let message = error(code);
        assert!(message.contains(words), "{code}\n{message}");
    }
}
