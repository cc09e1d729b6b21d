/// The limit on the text of a proof that is made.
pub const MOST_BYTES: usize = 128 << 20;
/// The limit on what a checker remembers of the text that has gone by.
pub const MOST_HELD_BYTES: usize = 1 << 30;

/// Why a proof could not be made, read or believed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what its variant means")]
pub enum ProofError {
    #[error("a most-lines game has no written proof")]
    NotFirstLine,
    #[error("the position is a draw, so there is no win to prove")]
    Drawn,
    #[error("the search was stopped before the proof was whole")]
    OutOfBudget,
    #[error("the proof would be larger than {} MiB", MOST_BYTES >> 20)]
    TooLarge,
    #[error("the proof does not fit in the memory that was allowed")]
    OutOfMemory,
    #[error("line {line}: {cause}")]
    Unreadable { line: usize, cause: String },
    #[error("the proof is wrong at {place}: {cause}")]
    Wrong { place: String, cause: String },
    #[error("a draw has a written proof only under first-line without gravity")]
    DrawHasNoProof,
    #[error("the side that was to be held can force a win")]
    NotHeld,
}

/// Makes the error for a cause that is found at a place.
pub fn wrong_at(place: impl std::fmt::Display) -> impl FnOnce(String) -> ProofError {
    move |cause| ProofError::Wrong { place: place.to_string(), cause }
}

/// The same for a step, by its place in the list.
pub fn wrong_at_step(place: usize) -> impl FnOnce(String) -> ProofError {
    move |cause| ProofError::Wrong { place: format!("step {}", place + 1), cause }
}
