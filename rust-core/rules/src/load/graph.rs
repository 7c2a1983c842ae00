//! Ordering of things that depend on each other, without recursion.

/// For each node, the nodes that it depends on.
pub type Edges = [Vec<usize>];

/// The nodes of a graph in order, and its cycles.
#[derive(Default)]
pub struct Sorted {
    /// Each after all that it depends on, but for the members of a cycle among themselves.
    pub order: Vec<usize>,
    /// Each set of nodes that all depend on each other, in the order they were reached.
    pub cycles: Vec<Vec<usize>>,
}

/// Sorts the nodes, keeping to the order of their numbers where the edges allow.
pub fn sort(edges: &Edges) -> Sorted {
    sort_from(edges, 0..edges.len())
}

/// Sorts `roots` and what they depend on, keeping to the order of `roots` where the edges allow.
/// This is Tarjan's algorithm for strongly connected components.
pub fn sort_from(edges: &Edges, roots: impl IntoIterator<Item = usize>) -> Sorted {
    const SORTED: usize = usize::MAX;
    let mut sorted = Sorted::default();
    // Nodes that have been reached and not yet sorted, and for each the earliest place in that
    // stack that it leads back to.
    let mut open = Vec::new();
    let mut earliest = vec![None; edges.len()];
    let mut path: Vec<(usize, usize, std::slice::Iter<usize>)> = Vec::new();
    let mut roots = roots.into_iter();
    loop {
        let next = match path.last_mut() {
            Some((_, _, unvisited)) => unvisited.next().copied(),
            None => match roots.next() {
                Some(root) => Some(root),
                None => return sorted,
            },
        };
        let finished = match next {
            Some(node) if earliest[node].is_none() => {
                earliest[node] = Some(open.len());
                path.push((node, open.len(), edges[node].iter()));
                open.push(node);
                continue;
            }
            Some(node) => node,
            None => {
                let Some((node, place, _)) = path.pop() else { continue };
                if earliest[node] == Some(place) {
                    let members = open.split_off(place);
                    members.iter().for_each(|member| earliest[*member] = Some(SORTED));
                    sorted.order.extend(&members);
                    if members.len() > 1 || edges[node].contains(&node) {
                        sorted.cycles.push(members);
                    }
                }
                node
            }
        };
        if let Some(&(node, ..)) = path.last() {
            earliest[node] = earliest[node].min(earliest[finished]);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    fn leads_to(edges: &Edges, from: usize, to: usize) -> bool {
        let mut reached = edges[from].clone();
        for _ in edges {
            reached.extend(reached.clone().into_iter().flat_map(|node| &edges[node]));
            reached.sort_unstable();
            reached.dedup();
        }
        reached.contains(&to)
    }

    proptest! {
        #[test]
        fn agrees_with_plain_reachability(
            edges in prop::collection::vec(prop::collection::vec(0..8_usize, 0..3), 8)
        ) {
            let sorted = sort(&edges);
            prop_assert_eq!(sorted.order.len(), 8);
            let place = |node| sorted.order.iter().position(|other| *other == node).unwrap();
            for (a, b) in (0..8).flat_map(|a| (0..8).map(move |b| (a, b))) {
                let in_cycle = sorted.cycles.iter().any(|c| c.contains(&a) && c.contains(&b));
                prop_assert_eq!(in_cycle, leads_to(&edges, a, b) && leads_to(&edges, b, a));
                prop_assert!(in_cycle || !leads_to(&edges, a, b) || place(b) < place(a));
            }
        }
    }
}
