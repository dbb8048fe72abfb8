//! Reads every input once before anything runs, so that wrong calls show at once and shards can be balanced.

use std::{
    collections::{HashMap, HashSet},
    fs,
    path::{Path, PathBuf},
    sync::{Arc, Mutex, atomic::Ordering::Relaxed},
};

use anyhow::{Result, anyhow};
use xxhash_rust::xxh3::Xxh3;

use super::{
    Entry, Known, Plan, Source, Unit, UnitHeader, UnitKey, bundled,
    instance::{Failure, Instance, Origin},
    shard,
};
use crate::{
    grid::Moves,
    input::{self, Found},
    solve::{Interrupt, Question, Stop},
};

/// Beyond this many bytes of grids, files are read again when their turn comes.
const CACHE_BYTES: usize = 256 << 20;

/// The units of a plan, or of its shard.
pub struct UnitList {
    pub items: Vec<Item>,
    /// The same for all shards of one plan.
    pub plan_id: String,
}

/// A unit, or a file that could not be read.
pub struct Item {
    pub position: usize,
    pub instance: String,
    pub outline: Result<Outline, String>,
    case: Arc<Instance>,
    /// Which of the case's units it is.
    index: usize,
    cached: Mutex<Option<Unit>>,
    /// The solvers and known answers of later entries that name the same unit.
    repeats: Vec<(Vec<String>, Vec<Option<Known>>)>,
}

#[derive(Clone, Debug)]
pub struct Outline {
    pub key: UnitKey,
    pub grid: String,
    pub moves: Moves,
    pub question: Question,
    pub weight: u64,
}

impl UnitList {
    pub fn of(plan: &Plan, interrupt: &Interrupt) -> Result<Self> {
        let (mut items, mut cached_bytes) = (Vec::<Item>::new(), 0);
        let mut twins: HashMap<UnitKey, usize> = HashMap::new();
        let mut listed: HashMap<_, usize> = HashMap::new();
        let mut plan_id = Xxh3::new();
        for case in cases(plan)? {
            if interrupt.load(Relaxed) {
                return Err(Stop::Interrupted.into());
            }
            let item = |position, outline, index, cached| Item {
                position,
                instance: case.instance.clone(),
                outline,
                case: case.clone(),
                index,
                cached: Mutex::new(cached),
                repeats: Vec::new(),
            };
            let units = match case.units() {
                Ok(units) => units,
                Err(Failure::Call(wrong)) => return Err(wrong.into()),
                Err(Failure::Input(cause)) => {
                    plan_id.update(b"unreadable");
                    items.push(item(items.len(), Err(cause), 0, None));
                    continue;
                }
            };
            let keeps = cached_bytes < CACHE_BYTES;
            cached_bytes += units
                .first()
                .map_or(0, |unit| unit.problem.grid.cell_count());
            for (index, unit) in units.into_iter().enumerate() {
                let name = (
                    case.instance.trim_start_matches("./").to_string(),
                    unit.header.key.clone(),
                    unit.header.block,
                );
                let position = *listed.entry(name).or_insert(items.len());
                if let Some(first) = items.get_mut(position) {
                    plan_id.update(unit.solvers.join(",").as_bytes());
                    first.repeats.push((unit.solvers, unit.header.known));
                    continue;
                }
                // Two files can hold the same maze, and each gets its rows.
                let twins = twins.entry(unit.header.key.clone()).or_default();
                *twins += 1;
                let key = unit.header.key.twin(*twins);
                plan_id.update(format!("{} {}", key.0, unit.solvers.join(",")).as_bytes());
                let (header, weight) = (&unit.header, shard::weight(&unit.problem));
                let outline = Outline {
                    key,
                    grid: header.grid.clone(),
                    moves: header.moves,
                    question: header.question,
                    weight,
                };
                items.push(item(items.len(), Ok(outline), index, keeps.then_some(unit)));
            }
        }
        for program in &plan.programs {
            plan_id.update(&serde_json::to_vec(&(
                &program.name,
                Vec::from_iter(program.arguments.iter().map(|word| &word.0)),
                program.call.stdin.as_ref().map(|text| &text.0),
                &program.call.pattern,
            ))?);
        }
        plan_id.update(&[plan.options.symmetry.into()]);

        if let Some(shard) = plan.options.shard {
            let picks = shard.picks(&items.iter().map(Item::weight).collect::<Vec<_>>());
            items.retain(|item| picks[item.position]);
        }
        Ok(Self {
            items,
            plan_id: format!("{:016x}", plan_id.digest()),
        })
    }

    /// Gives files that hold the same maze the keys that a run already has for them, whatever their order is now.
    pub fn adopt_keys<'h>(&mut self, recorded: impl Iterator<Item = &'h UnitHeader>) {
        let mut twins: HashMap<&str, Vec<&UnitHeader>> = HashMap::new();
        recorded.for_each(|header| twins.entry(header.key.content()).or_default().push(header));
        let mut taken = HashSet::new();
        let mut unmatched = Vec::new();
        for item in &mut self.items {
            let Ok(Outline { key, .. }) = &mut item.outline else {
                continue;
            };
            let Some(headers) = twins.get(key.content()) else {
                continue;
            };
            match headers
                .iter()
                .find(|header| header.instance == item.instance && taken.insert(header.key.clone()))
            {
                Some(header) => *key = header.key.clone(),
                None => unmatched.push(key),
            }
        }
        // Such a file is an old one under a new name if one is left over, and else a new one.
        for key in unmatched {
            *key = (1..)
                .map(|number| key.twin(number))
                .find(|free| taken.insert(free.clone()))
                .unwrap_or_default();
        }
    }
}

impl Item {
    pub fn weight(&self) -> u64 {
        self.outline.as_ref().map_or(1, |outline| outline.weight)
    }

    /// The unit, or why the file cannot be read.
    pub fn load(&self) -> Result<Unit, String> {
        let key = &self.outline.as_ref().map_err(String::clone)?.key;
        let cached = self.cached.lock().ok().and_then(|mut cached| cached.take());
        let unit = cached.or_else(|| self.case.units().ok()?.into_iter().nth(self.index));
        let unchanged = unit.filter(|unit| key.content() == unit.header.key.0);
        let mut unit = unchanged.ok_or("it changed while the sweep ran: sweep it again")?;
        (unit.header.key, unit.header.position) = (key.clone(), self.position);
        for (solvers, known) in &self.repeats {
            // An entry that names no solver means all of them.
            let or_all = |solvers: &[String]| {
                if solvers.is_empty() {
                    vec!["all".into()]
                } else {
                    solvers.to_vec()
                }
            };
            unit.solvers = [or_all(&unit.solvers), or_all(solvers)].concat();
            unit.header
                .known
                .resize(known.len().max(unit.header.known.len()), None);
            unit.header
                .known
                .iter_mut()
                .zip(known)
                .for_each(|(old, new)| *old = new.clone().or(old.take()));
        }
        Ok(unit)
    }
}

fn cases(plan: &Plan) -> Result<Vec<Arc<Instance>>> {
    // A file that has an entry of its own is left out of the folder that holds it.
    let path_of = |entry: &Entry| match &entry.source {
        Source::Mazes { path, base } => fs::canonicalize(base.join(path))
            .ok()
            .filter(|path| path.is_file()),
        _ => None,
    };
    let named_files: HashSet<PathBuf> = plan.entries.iter().filter_map(path_of).collect();
    let is_named = |path: &Path| {
        !named_files.is_empty()
            && fs::canonicalize(path).is_ok_and(|path| named_files.contains(&path))
    };

    let mut cases = Vec::new();
    for (index, entry) in plan.entries.iter().enumerate() {
        let mut add = |instance: String, origin| {
            cases.push(Arc::new(Instance {
                instance,
                origin,
                settings: entry.settings.clone(),
            }))
        };
        match &entry.source {
            Source::Boards(boards) => {
                let range = (boards.sizes.len() > 1).then_some(index);
                boards
                    .sizes
                    .iter()
                    .for_each(|&size| add(size.to_string(), Origin::Board { size, range }));
            }
            Source::Bundled => bundled::MAZES
                .iter()
                .for_each(|maze| add(maze.name.into(), Origin::Bundled(maze))),
            Source::Mazes { path, base } => {
                let root = base.join(path);
                for found in input::find(&root).map_err(|cause| anyhow!(cause))? {
                    let (Found::Maze(input::MazeFile { path: file, .. })
                    | Found::Bad { path: file, .. }) = &found;
                    if !root.is_dir() || !is_named(file) {
                        let shown = if path.is_absolute() {
                            file
                        } else {
                            file.strip_prefix(base).unwrap_or(file)
                        };
                        add(instance_name(shown), Origin::File(found));
                    }
                }
            }
        }
    }
    Ok(cases)
}

/// A file's name must not pass for a board's, or for a spreadsheet's formula.
fn instance_name(path: &Path) -> String {
    let name = path.to_string_lossy();
    let is_mistakable = name.starts_with(['=', '+', '-', '@', '\t', '\r'])
        || name.parse::<crate::grid::Size>().is_ok();
    if is_mistakable {
        format!("./{name}")
    } else {
        name.into()
    }
}
