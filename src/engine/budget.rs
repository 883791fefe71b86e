//! How much a bot may think about one move.

/// `must_stop` may read a clock, so it is called only once in this many steps.
const STEPS_BETWEEN_CHECKS: u64 = 1024;

pub struct Budget<'a> {
    steps: u64,
    is_spent: bool,
    /// Takes the number of steps so far.
    must_stop: &'a dyn Fn(u64) -> bool,
}

impl<'a> Budget<'a> {
    pub fn until(must_stop: &'a dyn Fn(u64) -> bool) -> Self {
        Self { steps: 0, is_spent: false, must_stop }
    }

    /// For a bot that has to answer at once.
    pub fn none() -> Self {
        Self::until(&|_| true)
    }

    /// Counts a step of a search. Returns false once there are to be no more.
    pub fn spend(&mut self) -> bool {
        if !self.is_spent && self.steps.is_multiple_of(STEPS_BETWEEN_CHECKS) {
            self.is_spent = (self.must_stop)(self.steps);
        }
        self.steps += 1;
        !self.is_spent
    }
}
