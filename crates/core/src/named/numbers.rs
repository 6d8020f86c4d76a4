//! The secrets of Nerdle and of Primel.

const EQUATION_LENGTH: usize = 8;
/// The longest left side leaves room for `=` and one digit.
const LONGEST_LEFT: usize = EQUATION_LENGTH - 2;

/// The primes of five digits.
pub(super) fn primes() -> Vec<String> {
    let is_prime = |&n: &u32| (2..=n.isqrt()).all(|divisor| n % divisor != 0);
    (10_000..100_000).filter(is_prime).map(|prime| prime.to_string()).collect()
}

/// The true equations whose left side joins two or more positive numbers, and whose right side is
/// a whole number from 0.
pub(super) fn equations() -> Vec<String> {
    let mut found = Vec::new();
    for number in numbers(LONGEST_LEFT - 2) {
        extend(&number.to_string(), Value { sum: 0, term: number, divisor: 1 }, &mut found);
    }
    found
}

/// The positive numbers of at most so many digits.
fn numbers(digits: usize) -> impl Iterator<Item = i64> {
    1..10_i64.pow(crate::narrow(digits))
}

/// Adds the equations whose left side goes on from `left`, which has this value.
fn extend(left: &str, value: Value, found: &mut Vec<String>) {
    for number in numbers(LONGEST_LEFT.saturating_sub(left.len() + 1)) {
        for operator in ['+', '-', '*', '/'] {
            let value = value.then(operator, number);
            let length = left.len() + 1 + digits(number);
            if let Some(whole) =
                value.whole().filter(|&it| length + 1 + digits(it) == EQUATION_LENGTH)
            {
                found.push(format!("{left}{operator}{number}={whole}"));
            }
            if length + 2 <= LONGEST_LEFT {
                extend(&format!("{left}{operator}{number}"), value, found);
            }
        }
    }
}

fn digits(number: i64) -> usize {
    number.checked_ilog10().unwrap_or(0) as usize + 1
}

/// The fraction (`sum` + `term`) / `divisor`. The last term is kept apart, since `*` and `/` bind
/// to it alone.
#[derive(Clone, Copy)]
struct Value {
    sum: i64,
    term: i64,
    divisor: i64,
}

impl Value {
    fn then(self, operator: char, number: i64) -> Self {
        let Self { sum, term, divisor } = self;
        match operator {
            '+' => Self { sum: sum + term, term: number * divisor, divisor },
            '-' => Self { sum: sum + term, term: -number * divisor, divisor },
            '*' => Self { sum, term: term * number, divisor },
            _ => Self { sum: sum * number, term, divisor: divisor * number },
        }
    }

    /// The value, if it is a whole number from 0.
    fn whole(self) -> Option<i64> {
        let dividend = self.sum + self.term;
        (dividend >= 0 && dividend % self.divisor == 0).then(|| dividend / self.divisor)
    }
}
