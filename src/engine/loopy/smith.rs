//! Smith's values, which extend nim values to impartial games with cycles.

use crate::runtime::halt;

/// Each position's value, from the lists of their options. `None` is infinite.
///
/// A position gets the value m, the mex of its labelled options, once each of its unlabelled options has an
/// option labelled m. This gives out all the 0s, then all the 1s, and so on.
pub fn smith_values(options: &[&[usize]]) -> Vec<Option<u64>> {
    let mut sources = vec![Vec::new(); options.len()];
    for (from, own) in options.iter().enumerate() {
        own.iter().for_each(|&to| sources[to].push(from));
    }
    let mut values = vec![None; options.len()];
    // The unlabelled positions that have an option of each value given out so far.
    let mut candidates: Vec<usize> = (0..options.len()).collect();
    // The last value that each position was found to have among its options.
    let mut reaches = vec![None; options.len()];
    // For a candidate, how many of its unlabelled options do not yet reach the value being given out.
    let mut obstacles: Vec<Option<usize>> = vec![None; options.len()];
    for value in (0..).map(Some) {
        if candidates.is_empty() {
            break;
        }
        for &position in &candidates {
            halt::checkpoint();
            obstacles[position] = Some(options[position].iter().filter(|&&to| values[to].is_none()).count());
        }
        let mut ready: Vec<usize> =
            candidates.iter().copied().filter(|&at| obstacles[at] == Some(0)).collect();
        while let Some(position) = ready.pop() {
            halt::checkpoint();
            values[position] = value;
            for &source in &sources[position] {
                if values[source].is_some() || std::mem::replace(&mut reaches[source], value) == value {
                    continue;
                }
                for &above in &sources[source] {
                    obstacles[above] = obstacles[above].map(|count| count - 1);
                    ready.extend((obstacles[above] == Some(0)).then_some(above));
                }
            }
        }
        candidates.iter().for_each(|&position| obstacles[position] = None);
        candidates.retain(|&position| values[position].is_none() && reaches[position] == value);
    }
    values
}
