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

# Pick out the flags that the report needs too, each given as "--flag value" or "--flag=value".
out=. budget='' title='' author='' fonts='' flag=''
newline='
'
for word in "$@"; do
	setting=$flag$word flag=''
	case $setting in
	--name | --out | --budget | --title | --author | --font | --remark) flag=$word= ;;
	--name=*) name=${setting#*=} ;;
	--out=*) out=${setting#*=} ;;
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

# Shards are numbered by the largest task. To run one again alone, give --array=3 and --shard 3/8.
shards=${SHARDS:-$SLURM_ARRAY_TASK_MAX}
# A fixed --memory, below that of the job: a share of it could differ after a requeue.
exec "$plybench" study --name "$name" --shard "$SLURM_ARRAY_TASK_ID/$shards" --limit 1h --memory 4GiB "$@"
