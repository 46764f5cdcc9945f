//! Why an exercise does not pass the check.

/// The first thing that the check finds wrong. Each names a line from the start, which ends in the move at fault.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Flaw {
    /// A move that would be refused is right.
    #[error("{0} reaches the goal, and is not given as right")]
    OtherWay(String),
    /// A move that would be accepted is wrong.
    #[error("{0} does not reach the goal")]
    WrongMove(String),
    /// The position is better than its task says.
    #[error("{0} may do better than a draw")]
    GoalTooLow(String),
    /// The score of a move lies between the results.
    #[error("the search cannot tell whether {0} reaches the goal")]
    Unclear(String),
    /// The check did not end.
    #[error("the check was interrupted")]
    Interrupted,
}
