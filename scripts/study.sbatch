#!/bin/sh
# The study with the one-hour limit, as a Slurm job array with one shard a task.
# Submit it from the folder that should hold results/, on a file system that all nodes share:
#
#   sbatch scripts/study.sbatch NAME [FLAGS OF study...]
#
# A task that is requeued carries on where it stopped, and so does the whole array if it
# is submitted again. PLYBENCH names the binary (default bin/plybench). Any --array of
# N tasks runs the shards 1 to N. Keep --mem above the study's --memory, so that plybench
# records the stop, and keep to one model of CPU, as a shard will not resume on another.
#
#SBATCH --job-name=plybench
#SBATCH --array=1-8
#SBATCH --cpus-per-task=1
#SBATCH --mem=5G
#SBATCH --time=12:00:00
#SBATCH --requeue
#SBATCH --open-mode=append
set -eu

# The second job, which the first task submits below. All that it needs is in its
# arguments, as a cluster may pass on no environment (SBATCH_EXPORT=NONE).
if [ "${1:-}" = --report ]; then
	plybench=$2 out=$3 name=$4 budget=$5 title=$6 author=$7
	shift 7 # which leaves a flag for each font
	"$plybench" plot "$@" --out="$out/plots/$name" ${budget:+"--budget=$budget"} -- "$out/results/$name"
	exec "$plybench" report "$@" --out="$out/results/$name" ${budget:+"--budget=$budget"} \
		--title="$title" --author="$author" -- "$out/results/$name"
fi

plybench=${PLYBENCH:-bin/plybench}
name=${1:?give the name of the run, as in: sbatch scripts/study.sbatch big}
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

# Pick out the flags that have a default here or that the report needs too, each given as
# "--flag value" or "--flag=value".
out=. named='' shard='' limit='' memory='' budget='' title='' author='' fonts='' flag=''
newline='
'
for word in "$@"; do
	setting=$flag$word flag=''
	case $setting in
	--name | --out | --shard | --limit | --memory | --budget | --title | --author | --font | --remark) flag=$word= ;;
	--name=*) name=${setting#*=} named=yes ;;
	--out=*) out=${setting#*=} ;;
	--shard=*) shard=${setting#*=} ;;
	--limit=*) limit=${setting#*=} ;;
	--memory=*) memory=${setting#*=} ;;
	--budget=*) budget=${setting#*=} ;;
	--title=*) title=${setting#*=} ;;
	--author=*) author=${setting#*=} ;;
	--font=*) fonts=$fonts$setting$newline ;;
	esac
done

if [ "$SLURM_ARRAY_TASK_ID" = "$SLURM_ARRAY_TASK_MIN" ] && [ "${SLURM_RESTART_COUNT:-0}" = 0 ]; then
	set -f
	IFS=$newline # $fonts is split at the ends of its lines, and nowhere else
	# "afterany", so that a shard that failed is named in the report and does not hold it up.
	sbatch --job-name=plybench-report --array=1 --time=10 \
		--partition="$SLURM_JOB_PARTITION" ${SLURM_JOB_ACCOUNT:+"--account=$SLURM_JOB_ACCOUNT"} \
		--dependency="afterany:$SLURM_ARRAY_JOB_ID" \
		"$0" --report "$plybench" "${out:-.}" "$name" "$budget" "$title" "$author" $fonts ||
		echo "warning: no report job; run plybench report on $out/results/$name when every shard has ended" >&2
fi

# To run one shard again alone, give --array=1 and, say, --shard 3/8.
if [ -z "$shard" ]; then
	shard=$(own_shard)
	set -- --shard "$shard" "$@"
fi
[ -n "$limit" ] || set -- --limit 1h "$@"
# A fixed --memory, below that of the job: a share of it could differ after a requeue.
[ -n "$memory" ] || set -- --memory 4GiB "$@"
[ -n "$named" ] || set -- --name "$name" "$@"
exec "$plybench" study "$@"
