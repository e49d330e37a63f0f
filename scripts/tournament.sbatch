#!/bin/sh
# A tournament as a Slurm job array, with one shard a task. Submit it from the folder that
# should hold results/, on a file system that all nodes share:
#
#   sbatch scripts/tournament.sbatch NAME PLAYER... [FLAGS OF tournament...]
#
# A task that is requeued carries on where it stopped, and so does the whole array if it
# is submitted again. PLYBENCH names the binary (default bin/plybench).
#
#SBATCH --job-name=plybench-tournament
#SBATCH --array=1-8
#SBATCH --cpus-per-task=2
#SBATCH --mem=9G
#SBATCH --time=12:00:00
#SBATCH --requeue
#SBATCH --open-mode=append
set -eu

# The second job, which the first task submits below. A cluster may pass it no environment.
if [ "${1:-}" = --report ]; then
	exec "$2" report --out="$3" --title="$4" --author="$5" -- "$3"
fi

plybench=${PLYBENCH:-bin/plybench}
folder=results/${1:?give the name of the run, as in: sbatch scripts/tournament.sbatch class submissions}
shift
: "${SLURM_ARRAY_TASK_ID:?submit this script with sbatch}"

# Shards are numbered by the largest task. To run one again alone, give --array=3 and --shard 3/8.
shard=$SLURM_ARRAY_TASK_ID/$SLURM_ARRAY_TASK_MAX title='' author='' flag=''
for word in "$@"; do
	setting=$flag$word flag=''
	case $setting in
	--shard | --title | --author) flag=$word= ;;
	--shard=*) shard=${setting#*=} ;;
	--title=*) title=${setting#*=} ;;
	--author=*) author=${setting#*=} ;;
	--out | --out=*)
		echo "each shard has its own file in $folder, so leave out --out" >&2
		exit 2
		;;
	esac
done

if [ "$SLURM_ARRAY_TASK_ID" = "$SLURM_ARRAY_TASK_MIN" ] && [ "${SLURM_RESTART_COUNT:-0}" = 0 ]; then
	sbatch --job-name=plybench-standings --array=1 --time=10 --dependency="afterany:$SLURM_ARRAY_JOB_ID" \
		--partition="$SLURM_JOB_PARTITION" ${SLURM_JOB_ACCOUNT:+"--account=$SLURM_JOB_ACCOUNT"} \
		"$0" --report "$plybench" "$folder" "$title" "$author" ||
		echo "warning: no report job; run plybench report on $folder when every shard has ended" >&2
fi

exec "$plybench" tournament --shard "$shard" --out "$folder/bench-${shard%/*}-of-${shard#*/}.txt" \
	--cores "${SLURM_CPUS_PER_TASK:-1}" "$@"
