//! How long the claims of an audit will take.

use std::time::Duration;

use mastermind_core::proof::OpenClaim;

/// Learns from the claims that are checked how their seconds follow from their [`work`].
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Forecast {
    /// For claims on positions, and for those on guesses.
    fits: [Fit; 2],
}

/// Fits the seconds to a power of the work. That is 1 on pegs, and far less on words.
#[derive(Clone, Copy, Debug, Default)]
struct Fit {
    work: f64,
    squared_work: f64,
    seconds: f64,
    /// With x and y as the logarithms of work and seconds, the sums of 1, x, y, x² and xy.
    sums: [f64; 5],
}

impl Fit {
    fn add(&mut self, work: f64, seconds: f64) {
        self.work += work;
        self.squared_work += work * work;
        self.seconds += seconds;
        let (x, y) = (work.ln(), seconds.max(1e-6).ln());
        self.sums.iter_mut().zip([1.0, x, y, x * x, x * y]).for_each(|(sum, term)| *sum += term);
    }

    fn seconds(&self, work: f64) -> f64 {
        // This is least squares. The added 10 holds the power near 1 until the claims differ enough.
        let [count, x, y, xx, xy] = self.sums;
        let power = ((xy - x * y / count + 10.0) / (xx - x * x / count + 10.0)).clamp(0.3, 1.0);
        // The scale goes by the sums, since most of the time is in a few long claims.
        let typical = self.squared_work / self.work;
        self.seconds / self.work * typical * (work / typical).powf(power)
    }
}

/// What a claim is expected to cost, in no unit. This fits the times of our own proofs, from which
/// single claims differ tenfold and more.
pub(super) fn work(OpenClaim { bound, floor, upper, size }: &OpenClaim) -> f64 {
    let per_candidate = |guesses: u64| guesses as f64 / *size as f64;
    let share = match bound.place.guess() {
        // A poor guess is dismissed by the first bounds on its parts, and a good one by searches.
        Some(_) => 750.0 * per_candidate(bound.at_least - floor).min(0.3).powi(8),
        // Its costly guesses have claims of their own.
        None if !bound.except.is_empty() => 0.02,
        // The nearer a claim is to a tree's total, the fewer guesses are dismissed at once.
        None => {
            let slack = per_candidate(upper.map_or(0, |upper| upper - bound.at_least));
            0.1 + 3.0 * (*size as f64 / 1000.0).min(2.0).powi(2) * (-50.0 * slack).exp()
        }
    };
    (*size as f64 + 50.0).powi(2) * (share + 1e-4)
}

fn kind(claim: &OpenClaim) -> usize {
    claim.bound.place.guess().is_some().into()
}

impl Forecast {
    pub(super) fn add(&mut self, claim: &OpenClaim, time: Duration) {
        self.fits[kind(claim)].add(work(claim), time.as_secs_f64());
    }

    /// The time for claims that have each had some already, and that so many `threads` can share.
    pub(super) fn time_left<'a>(
        &self,
        open: impl Iterator<Item = (&'a OpenClaim, Duration)> + Clone,
        threads: usize,
    ) -> Option<Duration> {
        // A claim under way is taken to be at most half done, so a slow one raises the estimate.
        let mut known = *self;
        for (claim, spent) in open.clone() {
            if 2.0 * spent.as_secs_f64() > self.seconds(claim)? {
                known.add(claim, 2 * spent);
            }
        }
        let (mut shared, mut longest) = (0.0, 0f64);
        for (claim, spent) in open {
            let spent = spent.as_secs_f64();
            let left = (known.seconds(claim)? - spent).max(spent);
            (shared, longest) = (shared + left / threads.max(1) as f64, longest.max(left));
        }
        Duration::try_from_secs_f64(longest.max(shared)).ok()
    }

    /// Goes by the claims of the same kind, or by the others until there are any.
    pub(super) fn seconds(&self, claim: &OpenClaim) -> Option<f64> {
        let fits = [kind(claim), 1 - kind(claim)].map(|kind| &self.fits[kind]);
        Some(fits.into_iter().find(|fit| fit.work > 0.0)?.seconds(work(claim)))
    }
}

/// A time in words, no more exactly than an estimate deserves: `about 40 minutes`.
pub fn roughly(time: Duration) -> String {
    let units = [("days", 86_400), ("hours", 3600), ("minutes", 60), ("seconds", 1)];
    let seconds = time.as_secs();
    let Some((unit, length)) = units.into_iter().find(|&(_, length)| seconds / length >= 2) else {
        return "a second or two".to_owned();
    };
    let step = 10u64.pow((seconds / length).ilog10());
    format!("about {} {unit}", (seconds / length + step / 2) / step * step)
}

#[cfg(test)]
mod tests {
    use mastermind_core::proof::Bound;

    use super::*;

    #[test]
    fn the_time_left_follows_the_claims_checked_the_threads_and_a_claim_that_is_slow() {
        let bound = Bound { place: Default::default(), at_least: 400, except: [].into() };
        let (claim, seconds) =
            (OpenClaim { bound, floor: 300, upper: None, size: 100 }, Duration::from_secs);
        let left = |forecast: Forecast, spent, threads| {
            let open = [spent, 0, 0, 0].map(|spent| (&claim, seconds(spent)));
            forecast.time_left(open.into_iter(), threads).map(|it| it.as_secs_f64().round())
        };
        let mut forecast = Forecast::default();
        assert_eq!(left(forecast, 5, 1), None);
        forecast.add(&claim, seconds(10));
        let times = [(0, 1), (0, 2), (0, 64), (3, 1), (15, 1)].map(|it| left(forecast, it.0, it.1));
        assert_eq!(times, [40.0, 20.0, 10.0, 37.0, 75.0].map(Some));
    }

    #[test]
    fn seconds_that_grow_slower_than_the_work_are_not_scaled_in_proportion() {
        for power in [0.5, 1.0] {
            let mut fit = Fit::default();
            (1..=1000).map(f64::from).for_each(|work| fit.add(work, work.powf(power)));
            let error = fit.seconds(1e5) / 1e5f64.powf(power);
            assert!((0.8..1.25).contains(&error), "{power}: {error}");
        }
    }

    #[test]
    fn a_time_is_given_to_one_digit() {
        assert_eq!(
            [1, 2, 47, 119, 1500, 7200, 3_000_000].map(|it| roughly(Duration::from_secs(it))),
            [
                "a second or two",
                "about 2 seconds",
                "about 50 seconds",
                "about 100 seconds",
                "about 30 minutes",
                "about 2 hours",
                "about 30 days"
            ]
        );
    }
}
