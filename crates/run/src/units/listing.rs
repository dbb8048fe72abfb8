//! Reads every instance once before anything runs, so that usage errors show at once and shards can be balanced.

use std::{
    collections::{BTreeSet, HashMap, HashSet, VecDeque},
    io,
    sync::Arc,
};

use gridsweep_base::{Error, Refusal, Result};
use gridsweep_plan::{AnswerKind, CallMode, Field, Plan, Shard, SolverChoice};
use xxhash_rust::xxh3::Xxh3;

use super::{
    contents::Contents,
    graphs,
    instance::Instance,
    queries,
    recorded::Recorded,
    sharding, sources,
    unit::{Place, Unit, UnitHeader, UnitKey, Unreadable, content_hash},
    unit_list::{ListedInstance, UnitList},
    unused::UnusedSettings,
    warnings::{self, UnitWarnings},
};

/// Beyond this many bytes of grids, or an eighth of the memory, files are read again when their turn comes.
const MAX_KEPT_BYTES: u64 = 256 << 20;

/// A file that an `earlier` list of the same plan has kept is not read again. It may have been a pipe.
pub fn list_units(
    plan: &Plan,
    earlier: Option<&UnitList>,
    recorded: &Recorded,
) -> Result<UnitList> {
    let mut listing = Listing::default();
    let mut unused = UnusedSettings::of(plan);
    for mut instance in sources::instances(plan)? {
        let mut contents = match earlier.and_then(|units| units.kept(&instance.name)) {
            Some(kept) => Ok(kept),
            None => Contents::read(&instance).map(Arc::new),
        };
        let mut units = units_of(&instance, &contents);
        if let Some(restored) = restore(recorded, &instance, &units) {
            instance = restored;
            contents = Contents::read(&instance).map(Arc::new);
            units = units_of(&instance, &contents);
        }
        unused.add(&instance, contents.as_deref().ok());
        listing.add_instance(instance, contents.ok(), units)?;
    }
    let mut plan_warnings = warnings::of_plan(plan);
    plan_warnings.extend(unused.finish()?);
    if plan
        .entries
        .iter()
        .any(|entry| entry.settings.block.is_some())
        && !listing.has_blocks
    {
        plan_warnings.push("--block has no effect, as no unit has more starts than that".into());
    }
    if let Some(shard) = plan.options.shard {
        listing.keep_only(shard);
    }
    Ok(UnitList {
        plan_id: listing.finish_plan_id(plan)?,
        instances: listing.instances,
        plan_warnings,
        unit_warnings: listing.warnings.lines(),
    })
}

/// The instance as a resumed run read it, where this release would refuse the file or find other ends than `now` has.
///
/// The run's own ends stand in for those that were guessed, and the refusal's remedies are tried for the grid. A reading
/// is taken only if it gives a unit with the recorded key, so no row can change its meaning.
fn restore(run: &Recorded, instance: &Instance, now: &Result<Vec<Unit>>) -> Option<Instance> {
    /// A file is read in no more ways than this.
    const MAX_READINGS: usize = 32;
    if run.by_name.is_empty() || !instance.origin.is_stored {
        return None;
    }
    let name = instance.file_id().and_then(|file| run.names.get(&file));
    let recorded = run.by_name.get(name.unwrap_or(&instance.name))?;
    if now.as_ref().is_ok_and(|units| recorded.has_any(units)) {
        return None;
    }

    let mut readings = VecDeque::from([Instance {
        recorded: Some(recorded.clone()),
        ..instance.clone()
    }]);
    for _ in 0..MAX_READINGS {
        let reading = readings.pop_front()?;
        let contents = Contents::read(&reading).map_err(Error::Input);
        match contents.and_then(|contents| queries::of(&reading, &contents)) {
            Ok(units) if recorded.has_any(&units) => return Some(reading),
            Ok(_) | Err(Error::Io(_) | Error::Stopped(_)) => {}
            Err(Error::Input(refusal) | Error::Usage(refusal)) => {
                for settings in refusal
                    .remedies()
                    .iter()
                    .filter_map(|remedy| reading.settings.following(remedy))
                {
                    readings.push_back(graphs::read_again(reading.with_settings(settings)));
                }
            }
        }
    }
    None
}

fn units_of(instance: &Instance, contents: &Result<Arc<Contents>, Refusal>) -> Result<Vec<Unit>> {
    queries::of(instance, contents.as_ref().map_err(Refusal::clone)?)
}

#[derive(Default)]
struct Listing {
    instances: Vec<ListedInstance>,
    /// The weight of each unit and unreadable file, by position.
    weights: Vec<u64>,
    /// The index of the instance under which each unit was first listed.
    first_listed: HashMap<Identity, usize>,
    /// How many units have each content hash. Two files can hold the same maze, and each gets its rows.
    copies: HashMap<String, usize>,
    /// The errors of the unreadable files, so that a file that two entries name is reported once.
    errors: HashSet<String>,
    kept_bytes: u64,
    warnings: UnitWarnings,
    has_blocks: bool,
    /// The hasher of the plan's id. Run folders store the digest, so its input must never change.
    plan_id: Xxh3,
}

/// The key by which two entries are found to name the same unit.
#[derive(PartialEq, Eq, Hash)]
struct Identity {
    instance: String,
    content_hash: String,
    block: Option<usize>,
}

impl Listing {
    fn add_instance(
        &mut self,
        instance: Instance,
        contents: Option<Arc<Contents>>,
        units: Result<Vec<Unit>>,
    ) -> Result<()> {
        let mut listed = ListedInstance {
            instance,
            kept: None,
            headers: Vec::new(),
            repeats: Vec::new(),
            unreadable: None,
        };
        if let Some(contents) = contents {
            self.keep_if_needed(&mut listed, contents);
        }
        match units {
            Ok(units) => self.add_units(&mut listed, units),
            Err(Error::Usage(refusal)) => {
                return Err(Error::usage(listed.instance.phrase(refusal)));
            }
            Err(error @ (Error::Io(_) | Error::Stopped(_))) => return Err(error),
            Err(Error::Input(refusal)) => {
                self.plan_id.update(b"unreadable");
                let instance = &listed.instance;
                let file = Unreadable::new(
                    self.next_position(1),
                    &instance.name,
                    instance.phrase(refusal),
                );
                if self.errors.insert(file.to_string()) {
                    listed.unreadable = Some(file);
                }
            }
        }
        if !listed.is_empty() {
            self.instances.push(listed);
        }
        Ok(())
    }

    fn keep_if_needed(&mut self, listed: &mut ListedInstance, contents: Arc<Contents>) {
        let instance = &listed.instance;
        // A board is quick to rebuild, but a pipe cannot be read again.
        let has_room = self.kept_bytes < MAX_KEPT_BYTES.min(instance.limits.memory / 8);
        if instance
            .file()
            .is_some_and(|file| has_room || !file.path.is_file())
        {
            self.kept_bytes += contents.bytes();
            listed.kept = Some(contents);
        }
    }

    fn add_units(&mut self, listed: &mut ListedInstance, units: Vec<Unit>) {
        let instance = &listed.instance;
        let mut repeated = BTreeSet::new();
        for unit in units {
            for warning in &unit.warnings {
                self.warnings.add(warning, &instance.name);
            }
            self.has_blocks |= unit.header.block.is_some();
            let identity = Identity {
                instance: instance.name.clone(),
                content_hash: content_hash(&unit),
                block: unit.header.block,
            };
            // The units of one instance differ in question or block, so `first` is an earlier instance.
            if let Some(&first) = self.first_listed.get(&identity) {
                self.plan_id.update(solver_names(instance).as_bytes());
                repeated.insert(first);
                continue;
            }
            let key = self.next_key(&identity.content_hash);
            self.plan_id
                .update(format!("{} {}", key.0, solver_names(instance)).as_bytes());
            let position = self.next_position(sharding::weight(&unit.problem));
            let place = Place {
                extension: 0,
                position,
            };
            listed.headers.push(UnitHeader {
                key,
                place,
                ..unit.header
            });
            self.first_listed.insert(identity, self.instances.len());
        }
        // A unit that two entries name runs once, with all that both ask of it.
        for first in repeated {
            self.instances[first].repeats.push(instance.clone());
        }
    }

    fn next_key(&mut self, content_hash: &str) -> UnitKey {
        let copies = self.copies.entry(content_hash.into()).or_default();
        *copies += 1;
        UnitKey::new(content_hash, *copies)
    }

    fn next_position(&mut self, weight: u64) -> usize {
        self.weights.push(weight);
        self.weights.len() - 1
    }

    fn keep_only(&mut self, shard: Shard) {
        let is_ours = sharding::picks(shard, &self.weights);
        for listed in &mut self.instances {
            listed
                .headers
                .retain(|header| is_ours[header.place.position]);
            listed.unreadable.take_if(|file| !is_ours[file.position]);
        }
        self.instances.retain(|listed| !listed.is_empty());
    }

    /// Adds the settings that format 1 has always had in a plan's id. `Plan::first_difference` compares all settings.
    fn finish_plan_id(&mut self, plan: &Plan) -> Result<String> {
        for program in &plan.programs {
            let arguments: Vec<&String> = program.arguments.iter().map(|word| &word.0).collect();
            let stdin = program.call.stdin.as_ref().map(|text| &text.0);
            let call = (&program.name, arguments, stdin, &program.call.pattern);
            self.plan_id
                .update(&serde_json::to_vec(&call).map_err(io::Error::from)?);
            let call = &program.call;
            if call.mode != CallMode::EachQuery || *call.answer != AnswerKind::Number {
                self.plan_id.update(&[call.mode as u8, *call.answer as u8]);
            }
            for parameter in call.parameters.iter() {
                self.plan_id.update(parameter.to_string().as_bytes());
            }
        }
        self.plan_id.update(&[plan.options.symmetry.into()]);
        // A plan without these settings keeps the id that it always had.
        for parameter in plan.options.parameters.iter() {
            self.plan_id.update(parameter.to_string().as_bytes());
        }
        for solver in plan.options.suboptimal.iter() {
            self.plan_id.update(solver.to_string().as_bytes());
        }
        if plan.entries.iter().any(|entry| entry.settings.with_routes) {
            self.plan_id.update(b"with-routes");
        }
        Ok(format!("{:016x}", self.plan_id.digest()))
    }
}

/// The instance's solvers, as the plan names them.
fn solver_names(instance: &Instance) -> String {
    let solvers = &instance.settings.solvers;
    let solvers = solvers.iter().filter(|_| solvers.is_given());
    Vec::from_iter(solvers.map(SolverChoice::as_str)).join(",")
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::*;
    use gridsweep_plan::{Purpose, Source};
    use gridsweep_solve::Question;

    fn starts(boards: &str, block: usize, shard: Option<Shard>) -> Vec<String> {
        let mut plan = Plan::default();
        plan.add(Source::Boards(boards.parse().unwrap()));
        plan.settings.questions = vec![Question::Cycles, Question::Tours].into();
        plan.settings.block = block.to_string().parse().ok();
        plan.options.shard = shard;
        let plan = plan
            .over(Plan::default())
            .unwrap()
            .with_defaults(Purpose::Sweep);

        let mut starts = Vec::new();
        for unit in list_units(&plan, None, &Recorded::default())
            .unwrap()
            .load()
        {
            let unit = unit.unwrap();
            let UnitHeader {
                instance, rules, ..
            } = &unit.header;
            let question = rules.question;
            for query in &unit.problem.queries {
                starts.push(format!("{instance} {question} {}", query.start()));
            }
        }
        starts
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn the_shards_hold_every_start_once(count in 1..30_usize, side in 1..6, block in 0..9_usize) {
            let boards = format!("1..{side}x2..4");
            let mut sharded = Vec::new();
            for number in 1..=count {
                sharded.extend(starts(&boards, block, Some(Shard { number, count })));
            }
            let mut whole = starts(&boards, 0, None);
            sharded.sort();
            whole.sort();
            prop_assert_eq!(sharded, whole);
        }
    }
}
