#!/bin/bash
# Merges the shards, and names any that are missing or unfinished.
#SBATCH --job-name=gridsweep-merge
#SBATCH --nodes=1
#SBATCH --ntasks=1
#SBATCH --cpus-per-task=1
#SBATCH --output=logs/merge.log
#SBATCH --open-mode=append
set -euo pipefail
cd {{ self.0.out }}

# No run is ever overwritten.
if [[ -e merged ]]; then
    mv merged "merged-before-job-${SLURM_JOB_ID:-$$}"
fi
exec {{ self.0.binary }} merge shard-* --out merged
