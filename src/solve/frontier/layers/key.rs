//! What each seat is in a row: free, a path end, or closed.

/// A bit for each seat.
pub type Seats = u32;

/// The value is the vertex's degree so far, by which a program sorts its additions.
#[derive(Clone, Copy, PartialEq)]
pub enum Status {
    /// A seat that nobody has is free too.
    Free = 0,
    End = 1,
    Closed = 2,
}

/// The seats that are path ends in the high half, and the closed ones in the low half.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Key(u64);

impl Key {
    fn new(ends: Seats, closed: Seats) -> Self {
        Self(u64::from(ends) << Seats::BITS | u64::from(closed))
    }

    pub fn ends(self) -> Seats {
        (self.0 >> Seats::BITS) as Seats
    }

    pub fn closed(self) -> Seats {
        self.0 as Seats
    }

    /// With all other seats free.
    #[inline]
    pub fn at(self, seats: Seats) -> Self {
        Self(self.0 & Self::new(seats, seats).0)
    }

    /// The two must describe different seats.
    pub fn joined(self, other: Key) -> Self {
        Self(self.0 | other.0)
    }

    pub fn status(self, seat: Seats) -> Status {
        if self.ends() & seat != 0 {
            Status::End
        } else if self.closed() & seat != 0 {
            Status::Closed
        } else {
            Status::Free
        }
    }

    pub fn with(self, seat: Seats, status: Status) -> Self {
        self.at(!seat).joined(match status {
            Status::Free => Self::new(0, 0),
            Status::End => Self::new(seat, 0),
            Status::Closed => Self::new(0, seat),
        })
    }
}
