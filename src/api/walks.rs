//! The walks of a case themselves: all in order, some at random, or any one.

use std::{iter, vec};

use gridsweep_base::{Budget, Refusal, Remedy, RemedyExt};
use gridsweep_run::units::as_typed;
use gridsweep_solve::{
    self as solve, Listed, Query, QueryExt, QuestionExt, Start, WalkLines, WalkList, grid::Square,
};

use super::{
    case::{Case, explain},
    error::Error,
};

const MAX_OFFERED_STARTS: usize = 4;

/// The walks from one start, found as they are asked for. A walk that comes back has its start at both ends.
///
/// ```
/// use gridsweep::{Purpose, Question, Request};
///
/// let cases = Request::new().board(6, 6).question(Question::Tours).load(Purpose::List)?;
/// let tours: Vec<_> = cases.only()?.walks()?.take(10).collect::<Result<_, _>>()?;
/// assert_eq!((tours.len(), tours[9].len()), (10, 36));
/// # Ok::<(), gridsweep::Error>(())
/// ```
pub struct Walks {
    list: WalkList,
    budget: Budget,
    label: String,
    has_failed: bool,
}

impl Walks {
    /// See [`WalkLines::fill`].
    pub(crate) fn fill(&mut self, lines: &mut WalkLines, limit: usize) -> Result<bool, Error> {
        let filled = lines.fill(&mut self.list, limit, &self.budget);
        filled.map_err(|stop| explain(&stop, &self.label, &self.budget))
    }

    /// The next walk, or a pause in a long search for it. `None` once there are no more.
    fn advance(&mut self) -> Result<Option<Listed<'_>>, Error> {
        if self.has_failed {
            return Ok(None);
        }
        let listed = self.list.advance(&self.budget);
        self.has_failed = listed.is_err();
        listed.map_err(|stop| explain(&stop, &self.label, &self.budget))
    }
}

impl Iterator for Walks {
    type Item = Result<Vec<Square>, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            match self.advance().transpose()? {
                Ok(Listed::Walk(walk)) => return Some(Ok(walk.to_vec())),
                Ok(Listed::Pause) => {}
                Err(error) => return Some(Err(error)),
            }
        }
    }
}

impl Case<'_> {
    /// Every walk that the question counts, in order of their squares. The case must have one start, or ask for
    /// distinct walks: then it gives the first of each class.
    pub fn walks(&self) -> Result<Walks, Error> {
        let (budget, label) = (self.budget(self.timeout()), self.label());
        let list = WalkList::new(self.whole_problem(), self.listed_query()?, &budget);
        Ok(Walks {
            list: list.map_err(|stop| explain(&stop, &label, &budget))?,
            budget,
            label,
            has_failed: false,
        })
    }

    /// `count` walks, each as likely as any other, or none if there are none. Within one release, a seed
    /// always gives the same walks.
    pub fn random_walks(
        &self,
        count: usize,
        seed: u64,
    ) -> impl Iterator<Item = Result<Vec<Square>, Error>> {
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut left = count;
        let mut drawn: vec::IntoIter<Vec<Square>> = vec::IntoIter::default();
        iter::from_fn(move || {
            if drawn.len() == 0 && left > 0 {
                // Each round draws as many walks as fit in memory.
                let round = self.walk_query().and_then(|query| {
                    self.on_workers(self.timeout(), |budget| {
                        solve::random_walks(self.whole_problem(), query, left, &mut rng, budget)
                    })
                });
                match round {
                    Ok(walks) => {
                        left -= walks.len();
                        drawn = walks.into_iter();
                    }
                    Err(error) => {
                        left = 0;
                        return Some(Err(error));
                    }
                }
            }
            drawn.next().map(Ok)
        })
    }

    /// One walk that the question counts, or `None` if there is none.
    pub fn any_walk(&self) -> Result<Option<Vec<Square>>, Error> {
        self.any_walk_of(self.walk_query()?)
    }

    /// One walk of `query`. If its start is `any`, the walk is from the first square that has one.
    pub(super) fn any_walk_of(&self, query: Query) -> Result<Option<Vec<Square>>, Error> {
        let problem = self.whole_problem();
        self.on_workers(self.timeout(), |budget| {
            solve::any_walk(problem, query, budget)
        })
    }

    /// The one query whose walks are listed in order.
    pub(crate) fn listed_query(&self) -> Result<Query, Error> {
        if self.whole_problem().rules.is_distinct {
            return Ok(Query::new(Start::Any, None));
        }
        self.walk_query()
    }

    /// The one query whose walks are shown. It starts on a square.
    pub(crate) fn walk_query(&self) -> Result<Query, Error> {
        let problem = self.whole_problem();
        if problem.rules.is_distinct {
            let refusal =
                Refusal::from("--distinct is for counting walks, and for listing them in order");
            let remedy = Remedy::new("for any walk of one start").leave_out("distinct");
            return Err(self.refuse(refusal.or(remedy)));
        }
        let [query] = problem.queries[..] else {
            return Err(self.refuse_several_starts());
        };
        match (query.start(), problem.grid.open_squares().next()) {
            (Start::At(_), _) => Ok(query),
            (Start::Any, Some(square)) if !problem.rules.question.depends_on_start() => {
                Ok(Query::new(Start::At(square), query.goal_index()))
            }
            (Start::Any, _) => {
                let first = problem.grid.open_squares().take(1);
                Err(self.refuse_for_one_of(first, "--start any is only for counting".into()))
            }
        }
    }

    pub(crate) fn refuse_several_starts(&self) -> Error {
        let queries = &self.whole_problem().queries;
        let starts = queries.iter().filter_map(|query| query.start().square());
        let cause = format!(
            "this shows the walks of one start, and {} has {}",
            self.instance(),
            queries.len()
        );
        self.refuse_for_one_of(starts.take(MAX_OFFERED_STARTS), cause)
    }

    fn refuse_for_one_of(&self, starts: impl Iterator<Item = Square>, cause: String) -> Error {
        let mut refusal = Refusal::from(cause);
        for start in starts {
            let typed = as_typed(
                start,
                &self.whole_problem().grid,
                self.unit.placement.as_ref(),
            );
            refusal = refusal.or(Remedy::new("for one of them").give("start", typed));
        }
        self.refuse(refusal)
    }
}
