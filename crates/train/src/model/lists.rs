//! Which inputs each view of a group has, and which views have each input.

#[derive(Clone, Default)]
pub struct Lists {
    /// How many inputs each view has.
    lengths: Vec<u16>,
    /// Those of each view in turn.
    inputs: Vec<u16>,
    /// How many views have each input that occurs, the rarest first, so that the processor foresees the ends of loops.
    counts: Vec<(u16, u16)>,
    /// The views that have each of those in turn.
    users: Vec<u8>,
}

impl Lists {
    pub fn clear(&mut self) {
        self.lengths.clear();
        self.inputs.clear();
    }

    /// Adds a view.
    #[inline(always)]
    pub fn push(&mut self, inputs: impl Iterator<Item = usize>) {
        let before = self.inputs.len();
        self.inputs.extend(inputs.map(|input| input as u16));
        self.lengths.push((self.inputs.len() - before) as u16);
    }

    /// Each view's inputs.
    #[inline(always)]
    pub fn by_view(&self) -> impl Iterator<Item = &[u16]> {
        let mut rest = &self.inputs[..];
        self.lengths.iter().map(move |&length| rest.split_off(..length.into()).unwrap_or_default())
    }

    /// Each input with the views that have it, as of the last [`transpose`](Self::transpose).
    #[inline(always)]
    pub fn by_input(&self) -> impl Iterator<Item = (usize, &[u8])> {
        let mut rest = &self.users[..];
        self.counts
            .iter()
            .map(move |&(count, input)| (input.into(), rest.split_off(..count.into()).unwrap_or_default()))
    }

    /// Lists the users of each input, by a counting sort. `places` has a zero for every input, before and after.
    pub fn transpose(&mut self, places: &mut [u16]) {
        self.counts.clear();
        self.counts.resize(self.inputs.len(), (0, 0));
        let mut found = 0;
        for &input in &self.inputs {
            let count = &mut places[usize::from(input)];
            self.counts[found].1 = input;
            found += usize::from(*count == 0);
            *count += 1;
        }
        self.counts.truncate(found);
        for (count, input) in &mut self.counts {
            *count = places[usize::from(*input)];
        }
        self.counts.sort_unstable_by_key(|&(count, _)| count);

        let mut next = 0;
        for &(count, input) in &self.counts {
            places[usize::from(input)] = next;
            next += count;
        }
        let mut users = std::mem::take(&mut self.users);
        users.resize(self.inputs.len(), 0);
        for (view, inputs) in self.by_view().enumerate() {
            for &input in inputs {
                let place = &mut places[usize::from(input)];
                users[usize::from(*place)] = view as u8;
                *place += 1;
            }
        }
        self.users = users;
        for &(_, input) in &self.counts {
            places[usize::from(input)] = 0;
        }
    }
}
