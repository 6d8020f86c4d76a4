/// Converts to a smaller integer type a value that is known to fit, such as a number of pegs.
///
/// # Panics
/// If it does not fit. A cast with `as` would go on with a wrong value.
#[inline]
#[track_caller]
pub fn narrow<T: TryFrom<U>, U>(value: U) -> T {
    T::try_from(value).ok().expect("a number does not fit the type that is to hold it")
}
