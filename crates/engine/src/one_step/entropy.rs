//! n·log n in fixed point, the same on every platform.
//!
//! Only the logarithms of primes are rounded, and the others are their sums. So two splits whose
//! products of n^n are equal get exactly equal costs.

const FRACTION_BITS: u32 = 34;

static TABLE: [u64; 4096] = {
    let (mut table, mut n) = ([0; 4096], 2);
    while (n as usize) < table.len() {
        table[n as usize] = n as u64 * log(n);
        n += 1;
    }
    table
};

#[inline]
pub(super) fn n_log_n(n: u32) -> u64 {
    TABLE.get(n as usize).copied().unwrap_or_else(|| u64::from(n).saturating_mul(log(n)))
}

const fn log(n: u32) -> u64 {
    let mut factor = 2;
    while factor <= n / factor {
        if n.is_multiple_of(factor) {
            return log_of_prime(factor) + log(n / factor);
        }
        factor += 1 + factor % 2;
    }
    log_of_prime(n)
}

/// The binary logarithm, rounded down: each squaring of the mantissa gives one more bit.
const fn log_of_prime(prime: u32) -> u64 {
    let mut log = prime.ilog2() as u64;
    let mut mantissa = (prime as u128) << (63 - log);
    let mut bits = 0;
    while bits < FRACTION_BITS {
        mantissa = (mantissa * mantissa) >> 63;
        let bit = mantissa >> 64;
        (log, mantissa, bits) = (log << 1 | bit as u64, mantissa >> bit, bits + 1);
    }
    log
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::one_step::Criterion;

    #[test]
    fn equal_products_tie_exactly() {
        let cost = |sizes: &[u32]| Criterion::Entropy.cost(sizes);
        assert_eq!(cost(&[6, 1, 1, 1, 1, 1, 1]), cost(&[3, 3, 2, 2, 2]));
        assert_eq!(log(1009 * 4001), log(1009) + log(4001));
    }

    #[test]
    fn the_values_are_those_of_floating_point() {
        for n in (1..5000).chain([131_071, 131_072, 16_777_213, 1 << 24]) {
            let found = n_log_n(n) as f64 / f64::from(n) / (1u64 << FRACTION_BITS) as f64;
            assert!((found - f64::from(n).log2()).abs() < 1e-9, "{n}");
        }
    }
}
