#!/bin/sh
# A tournament as a Slurm job array, with one shard a task. Submit it from the folder that
# should hold results/, on a file system that all nodes share:
#
#   sbatch scripts/tournament.sbatch NAME PLAYER... [FLAGS OF tournament...]
#
# A task that is requeued carries on where it stopped, and so does the whole array if it
# is submitted again. PLYBENCH names the binary (default bin/plybench). Any --array of
# N tasks runs the shards 1 to N. Keep --mem above twice --memory for each core.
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

# Prints the shard of this task, as I/N. Any array of N tasks has the shards 1 to N.
own_shard() {
	step=${SLURM_ARRAY_TASK_STEP:-1}
	span=$((SLURM_ARRAY_TASK_MAX - SLURM_ARRAY_TASK_MIN)) offset=$((SLURM_ARRAY_TASK_ID - SLURM_ARRAY_TASK_MIN))
	tasks=${SLURM_ARRAY_TASK_COUNT:-$((span / step + 1))}
	if [ "$span" = $(((tasks - 1) * step)) ] && [ $((offset % step)) = 0 ]; then
		echo "$((offset / step + 1))/$tasks"
		return
	fi
	# Slurm does not tell a task its place in a list such as 0,6,16-32. So each takes the first
	# free shard, with a link that only one can make, and finds it again after a requeue.
	taken=slurm-$SLURM_ARRAY_JOB_ID.shards mine=task-$SLURM_ARRAY_TASK_ID
	mkdir -p "$taken"
	for i in $(seq "$tasks"); do
		if ln -s "$mine" "$taken/$i" 2> /dev/null || [ "$(readlink "$taken/$i")" = "$mine" ]; then
			echo "$i/$tasks"
			return
		fi
	done
	echo "cannot take a shard in $taken; give --array a range, such as 1-$tasks" >&2
	exit 2
}

shard='' cores='' title='' author='' flag=''
for word in "$@"; do
	setting=$flag$word flag=''
	case $setting in
	--shard | --cores | --title | --author) flag=$word= ;;
	--shard=*) shard=${setting#*=} ;;
	--cores=*) cores=${setting#*=} ;;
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

# To run one shard again alone, give --array=1 and, say, --shard 3/8.
if [ -z "$shard" ]; then
	shard=$(own_shard)
	set -- --shard "$shard" "$@"
fi
[ -n "$cores" ] || set -- --cores "${SLURM_CPUS_PER_TASK:-1}" "$@"
exec "$plybench" tournament --out "$folder/bench-${shard%/*}-of-${shard#*/}.txt" "$@"
