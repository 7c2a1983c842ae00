//! The live values that must be recomputed: one bit for each node of the rules' graph.

use tribunal_rules::defs::Tables;

#[derive(Clone, Debug, Default)]
pub(crate) struct DirtyValues {
    /// The first 64 nodes, which are all that most rules have.
    first: u64,
    /// The later ones, 64 to a word. The last word is never 0.
    rest: Vec<u64>,
}

impl DirtyValues {
    #[inline]
    pub(crate) fn mark(&mut self, node: u32) {
        self.mark_word(node as usize / 64, 1 << (node % 64));
    }

    #[inline]
    fn mark_word(&mut self, place: usize, bits: u64) {
        if place == 0 {
            self.first |= bits;
            return;
        }
        self.mark_later(place, bits);
    }

    #[inline(never)]
    fn mark_later(&mut self, place: usize, bits: u64) {
        if place > self.rest.len() {
            self.rest.resize(place, 0);
        }
        self.rest[place - 1] |= bits;
    }

    #[inline(always)]
    pub(crate) fn mark_each(&mut self, nodes: &[u32]) {
        for node in nodes {
            self.mark(*node);
        }
    }

    pub(crate) fn mark_all(&mut self, rules: &Tables) {
        let count = rules.live.nodes.len();
        for place in 0..count.div_ceil(64) {
            self.mark_word(place, u64::MAX >> ((place + 1) * 64).saturating_sub(count));
        }
    }

    /// Whether [`recompute`](super::recompute) has anything to do.
    #[inline(always)]
    pub(crate) fn has_work(&self, rules: &Tables) -> bool {
        self.first != 0 || !self.rest.is_empty() || !rules.live.watched.is_empty()
    }

    pub(crate) fn clear(&mut self) {
        self.first = 0;
        self.rest.clear();
    }

    #[inline(always)]
    pub(super) fn take_first(&mut self) -> Option<usize> {
        match self.first {
            0 if self.rest.is_empty() => None,
            0 => self.take_later(),
            _ => Some(take_lowest(&mut self.first)),
        }
    }

    #[inline(never)]
    fn take_later(&mut self) -> Option<usize> {
        let (place, word) = (1..).zip(&mut self.rest).find(|(_, word)| **word != 0)?;
        let node = place * 64 + take_lowest(word);
        if self.rest.last() == Some(&0) {
            self.rest.clear();
        }
        Some(node)
    }
}

#[inline(always)]
fn take_lowest(word: &mut u64) -> usize {
    let bit = word.trailing_zeros() as usize;
    *word &= *word - 1;
    bit
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn marks_are_taken_once_and_in_order_across_words() {
        let mut marks = DirtyValues::default();
        marks.mark_each(&[200, 64, 0, 63, 64, 127, 128]);
        let taken = Vec::from_iter(std::iter::from_fn(|| marks.take_first()));
        assert_eq!(taken, [0, 63, 64, 127, 128, 200]);
    }

    #[test]
    fn marking_all_marks_each_node_and_no_more() {
        for count in 60..=130 {
            let mut text = String::from("resources.Health = { max = 1, vital = true }\n");
            text.extend((0..count).map(|n| format!("attributes.A{n} = {{}}\n")));
            let rules = tribunal_rules::Rules::parse(&text).unwrap();
            let mut marks = DirtyValues::default();
            marks.mark_all(rules.tables());
            let nodes = 0..rules.tables().live.nodes.len();
            assert!(std::iter::from_fn(|| marks.take_first()).eq(nodes), "{count}");
        }
    }
}
