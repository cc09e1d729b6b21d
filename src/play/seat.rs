use crate::engine::Bot;

/// Somebody who uses the program.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Visitor {
    /// Whoever started it.
    Owner,
    /// A browser on an open server, known by an unguessable number.
    Guest(u128),
}

/// Who plays a side. Two people at one screen are one visitor in both seats.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seat {
    Person(Visitor),
    Bot(Bot),
}

impl Seat {
    pub fn bot(self) -> Option<Bot> {
        if let Seat::Bot(bot) = self { Some(bot) } else { None }
    }
}
