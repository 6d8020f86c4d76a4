/// The pipe that some bytes were read from. Reading no bytes means that it was closed.
#[derive(Clone, Copy)]
pub(super) enum Source {
    Output,
    Log,
}
