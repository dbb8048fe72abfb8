#!/bin/bash
# One task for each shard of the plan. A task that is run again goes on from where it was stopped.
#SBATCH --job-name=gridsweep
#SBATCH --array=1-{{ self.0.shards }}
#SBATCH --nodes=1
#SBATCH --ntasks=1
{%- if let Some(cores) = self.0.planned_cores %}
#SBATCH --cpus-per-task={{ cores }}
{%- endif %}
#SBATCH --output=logs/shard-%a.log
#SBATCH --open-mode=append
#SBATCH --requeue
set -euo pipefail
cd {{ self.0.out }}

flags=(--resume)
{%- if self.0.planned_cores.is_none() || !self.0.has_planned_memory %}
cores=${SLURM_CPUS_PER_TASK:-${SLURM_CPUS_ON_NODE:-1}}
{%- endif %}
{%- if self.0.planned_cores.is_none() %}
{%- if self.0.jobs == 1 %}
flags+=(--threads "$cores")
{%- else %}
flags+=(--threads "$((cores > {{ self.0.jobs }} ? cores / {{ self.0.jobs }} : 1))")
{%- endif %}
{%- endif %}
{%- if !self.0.has_planned_memory %}

# Slurm sets one of these. If both are set, one was inherited, and only the lesser is sure to be there.
megabytes=$((${SLURM_MEM_PER_CPU:-0} * cores))
per_node=${SLURM_MEM_PER_NODE:-0}
if ((megabytes == 0 || (per_node > 0 && per_node < megabytes))); then
    megabytes=$per_node
fi
if ((megabytes > 0)); then
    # The rest is for the grids and the results.
    flags+=(--memory "$((megabytes * 4 / 5))M")
fi
{%- endif %}

exec {{ self.0.binary }} sweep --plan {{ self.0.plan }} \
    --shard "$SLURM_ARRAY_TASK_ID/{{ self.0.shards }}" --out "shard-$SLURM_ARRAY_TASK_ID" "${flags[@]}"
