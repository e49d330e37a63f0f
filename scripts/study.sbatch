#!/bin/sh
# The study with the one-hour limit, as a Slurm job array with one shard a task.
# Submit it from the folder that should hold results/, on a file system that all nodes share:
#
#   sbatch scripts/study.sbatch NAME [FLAGS OF study...]
#
# A task that is requeued carries on where it stopped, and so does the whole array if it
# is submitted again. PLYBENCH names the binary (default bin/plybench).
#
#SBATCH --job-name=plybench
#SBATCH --array=1-8
#SBATCH --cpus-per-task=1
#SBATCH --mem=5G
#SBATCH --time=12:00:00
#SBATCH --requeue
#SBATCH --open-mode=append
set -eu
plybench=${PLYBENCH:-bin/plybench}
name=${1:?give the name of the run, as in: sbatch scripts/study.sbatch big}
shift

# The second job, which the first task submits below.
if [ "${PLYBENCH_STAGE:-}" = report ]; then
	"$plybench" plot "results/$name" --out "plots/$name"
	exec "$plybench" report "results/$name" --out "results/$name"
fi

: "${SLURM_ARRAY_TASK_ID:?submit this script with sbatch}"
# Shards are numbered by the largest task, so that one can be run again alone with SHARDS=8 and --array=3.
shards=${SHARDS:-$SLURM_ARRAY_TASK_MAX}

if [ "$SLURM_ARRAY_TASK_ID" = "$SLURM_ARRAY_TASK_MIN" ] && [ "${SLURM_RESTART_COUNT:-0}" = 0 ]; then
	# "afterany", so that a shard that failed is named in the report and does not hold it up.
	PLYBENCH_STAGE=report sbatch --job-name=plybench-report --array=1 --time=10 \
		--partition="$SLURM_JOB_PARTITION" ${SLURM_JOB_ACCOUNT:+"--account=$SLURM_JOB_ACCOUNT"} \
		--dependency="afterany:$SLURM_ARRAY_JOB_ID" "$0" "$name"
fi

# A fixed --memory, below that of the job: a share of it could differ after a requeue.
exec "$plybench" study --name "$name" --shard "$SLURM_ARRAY_TASK_ID/$shards" --limit 1h --memory 4GiB "$@"
