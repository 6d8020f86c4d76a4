/// What is read from a process's pipes.
pub(super) enum Arrival<'a> {
    Output(&'a [u8]),
    OutputClosed,
    Log(&'a [u8]),
}
