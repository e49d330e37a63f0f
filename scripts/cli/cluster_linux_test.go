package cli

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/image/font/gofont/goregular"
	"gotest.tools/v3/assert"
)

// mockSbatch queues a job by writing its script and arguments to the file "queue", a line each.
const mockSbatch = `#!/bin/sh
while [ "${1#--}" != "$1" ]; do shift; done
printf '%s\n' "$@" >> queue
`

// cluster runs scripts/study.sbatch as Slurm does under SBATCH_EXPORT=NONE: with Slurm's
// own variables, and none from the job that submitted it.
type cluster struct {
	workspace
	script string
}

func newCluster(t *testing.T, sbatch string) cluster {
	t.Helper()
	c := cluster{workspace: newWorkspace(t)}
	c.script, _ = filepath.Abs(repository + "/scripts/study.sbatch")
	plybench, _ := exec.LookPath("plybench")
	bin := filepath.Join(c.dir, "bin")
	c.expect(0, "", "mkdir", bin)
	c.expect(0, "", "ln", "-s", plybench, bin)
	// By way of a shell, since a file that this process has open for writing cannot be run.
	c.expect(0, "", "sh", "-c", `printf %s "$1" > bin/sbatch && chmod +x bin/sbatch`, "sh", sbatch)
	return c
}

func (c cluster) task(id, tasks, words string, command ...string) {
	c.Helper()
	// The timeout ends a report job that takes itself for a shard, and begins a study of days.
	c.expect(0, words, "timeout", append([]string{
		"120", "env", "-i", "PATH=" + filepath.Join(c.dir, "bin") + ":" + os.Getenv("PATH"), "SLURM_JOB_PARTITION=short", "SLURM_ARRAY_JOB_ID=7",
		"SLURM_ARRAY_TASK_ID=" + id, "SLURM_ARRAY_TASK_MIN=1", "SLURM_ARRAY_TASK_MAX=" + tasks, "sh",
	}, command...)...)
}

var tinyStudy = []string{"--exec", "agent none {depth}", "--game", "konane", "--size", "3", "--count", "1", "--to", "4"}

func TestTheSlurmScriptWritesOneReportWithTheStudysFlags(t *testing.T) {
	c := newCluster(t, mockSbatch)
	font := filepath.Join(c.dir, "a font.ttf")
	if err := os.WriteFile(font, goregular.TTF, 0o666); err != nil {
		t.Fatal(err)
	}
	command := append([]string{c.script, "big", "--font", font, "--budget", "7s", "--title=Depth = $time", "--author", "A  B", "--out", "my runs", "--remark", "--out"}, tinyStudy...)
	c.task("1", "2", "", command...)
	c.task("2", "2", "", command...)
	queue := c.read("queue")
	if n := strings.Count(queue, c.script); n != 1 || !strings.HasSuffix(queue, "\n--font="+font+"\n") {
		t.Fatalf("%d jobs were submitted:\n%s", n, queue)
	}
	c.task("1", "1", "report.html", strings.Split(strings.TrimSuffix(queue, "\n"), "\n")...)
	if c.read("queue") != queue {
		t.Error("the report job submitted another")
	}
	for _, want := range []string{"Depth = $time", "A  B", "7 s"} {
		if !strings.Contains(c.read("my runs/results/big/report.html"), want) {
			t.Errorf("the report lacks %q", want)
		}
	}
	if plots, _ := filepath.Glob(c.dir + "/my runs/plots/big/*.svg"); len(plots) == 0 {
		t.Error("there are no plots")
	}
}

func TestAShardRunsWhereANodeMayNotSubmitJobs(t *testing.T) {
	c := newCluster(t, "#!/bin/sh\nexit 1\n")
	c.task("1", "2", "no report job", append([]string{c.script, "big"}, tinyStudy...)...)
	if !strings.Contains(c.read("results/big/bench-1-of-2.txt"), "\nBenchmark") {
		t.Error("the shard has no samples")
	}
}

func TestEveryArrayRunsEachShardOnce(t *testing.T) {
	t.Parallel()
	shardFlag := regexp.MustCompile(`--shard (\S+)`)
	for _, name := range []string{"study.sbatch", "tournament.sbatch"} {
		script, _ := filepath.Abs(filepath.Join(repository, "scripts", name))
		// Slurm gives the step only of an array that is written with one. A throttle shows in no variable.
		for array, c := range map[string]struct {
			step  int
			tasks []int
		}{
			"0-3%2": {1, []int{0, 1, 2, 3}}, "5-8": {1, []int{8, 7, 6, 5}}, "0-15:4": {4, []int{0, 4, 8, 12}},
			"1,3,5,7": {1, []int{1, 3, 5, 7}}, "0,6,16-17": {1, []int{16, 0, 17, 6}},
		} {
			dir := t.TempDir()
			shardsOf := func(task int, flags ...string) (shards []string) {
				cmd := exec.CommandContext(t.Context(), "sh", append([]string{script, "big"}, flags...)...)
				cmd.Dir, cmd.Env = dir, strings.Fields(fmt.Sprintf("PLYBENCH=echo SLURM_RESTART_COUNT=1 SLURM_ARRAY_JOB_ID=7 SLURM_ARRAY_TASK_COUNT=4 "+
					"SLURM_ARRAY_TASK_ID=%d SLURM_ARRAY_TASK_MIN=%d SLURM_ARRAY_TASK_MAX=%d SLURM_ARRAY_TASK_STEP=%d", task, slices.Min(c.tasks), slices.Max(c.tasks), c.step))
				cmd.Env = append(cmd.Env, "PATH="+os.Getenv("PATH"))
				out, err := cmd.CombinedOutput()
				assert.NilError(t, err, "%s", out)
				for _, m := range shardFlag.FindAllStringSubmatch(string(out), -1) {
					shards = append(shards, m[1])
				}
				return shards
			}
			var shards []string
			for _, task := range c.tasks {
				shards = append(shards, shardsOf(task)...)
			}
			assert.Equal(t, fmt.Sprint(slices.Sorted(slices.Values(shards))), "[1/4 2/4 3/4 4/4]", "%s --array=%s", name, array)
			assert.DeepEqual(t, shardsOf(c.tasks[2]), shards[2:3]) // after a requeue
			assert.DeepEqual(t, shardsOf(c.tasks[0], "--shard", "3/8"), []string{"3/8"})
		}
	}
}
