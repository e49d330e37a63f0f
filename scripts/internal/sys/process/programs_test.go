package process

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"runtime"
	"strconv"
	"strings"
	"time"
)

// programs are what the test binary does when its first argument names one. Each is given
// the other arguments, and runs in the test's folder.
var programs = map[string]func(args []string){
	GuardCommand: func([]string) { Guard(os.Stdin) },
	"quit":       func([]string) {},
	"hang":       func([]string) { enlist(); time.Sleep(5 * time.Minute) },
	"hog":        hog,
	"echo":       echo,
	"complain":   complain,
	"where": func([]string) {
		dir, _ := os.Getwd()
		fmt.Printf("%s\n%s\n%s\n", dir, os.Getenv("FLAVOUR"), os.Getenv("PATH"))
	},
	"wait-for":  func(args []string) { _ = child(args).Run() },
	"leave":     func(args []string) { _ = child(args).Start() },
	"then-quit": func(args []string) { _ = child(args).Start(); awaitFile("pids") },
	"then-hang": func(args []string) { _ = child(args).Run(); time.Sleep(5 * time.Minute) },
	"twice":     func(args []string) { _ = child(args).Start(); _ = child(args).Run() },
	"keep":      keep,
	"run":       run,
}

func executable() string {
	path, _ := os.Executable()
	return path
}

func child(args []string) *exec.Cmd {
	cmd := exec.Command(executable(), args...)
	cmd.Stdout, cmd.Stderr = os.Stdout, os.Stderr
	return cmd
}

func appendLine(name string, line any) {
	file, _ := os.OpenFile(name, os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o666)
	fmt.Fprintln(file, line)
	file.Close()
}

// enlist adds this process to the file "pids".
func enlist() { appendLine("pids", os.Getpid()) }

func awaitFile(name string) {
	for text, _ := os.ReadFile(name); len(text) == 0; text, _ = os.ReadFile(name) {
		time.Sleep(2 * time.Millisecond)
	}
}

func fill(mebibytes string) []byte {
	n, _ := strconv.Atoi(mebibytes)
	memory := make([]byte, n<<20)
	for i := 0; i < len(memory); i += 1024 {
		memory[i] = 1
	}
	return memory
}

// hog fills MEBIBYTES, and holds them unless a second argument follows.
func hog(args []string) {
	enlist()
	memory := fill(args[0])
	if len(args) == 1 {
		time.Sleep(5 * time.Minute)
	}
	runtime.KeepAlive(memory)
}

// echo repeats each line on stdout and stderr, and obeys "fill MEBIBYTES".
func echo([]string) {
	var kept [][]byte
	for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
		if amount, found := strings.CutPrefix(lines.Text(), "fill "); found {
			kept = append(kept, fill(amount))
		}
		fmt.Fprintln(os.Stderr, "heard", lines.Text())
		fmt.Println(lines.Text())
	}
	fmt.Fprintln(os.Stderr, "goodbye", len(kept))
}

// complain writes more than a pipe holds to both streams, and fails.
func complain([]string) {
	var complaints strings.Builder
	for i := range 20_000 {
		fmt.Fprintln(&complaints, "complaint", i)
	}
	fmt.Print(strings.Repeat("line\n", 20_000))
	fmt.Fprint(os.Stderr, complaints.String())
	os.Exit(3)
}

// keep is a supervisor with three jobs that never end.
func keep(args []string) {
	var s Supervisor
	for range 3 {
		if _, err := s.Start(Job{Path: executable(), Args: append([]string{"job"}, args...)}); err != nil {
			panic(err)
		}
	}
	time.Sleep(5 * time.Minute)
}

// outcome is what the program "run" writes to the file of that name.
type outcome struct {
	Wall           time.Duration
	Breach         Breach
	Failed         bool
	Output, Stderr string
}

// run is a supervisor with one job, given as LIMIT MEBIBYTES ARGS...
func run(args []string) {
	var s Supervisor
	defer s.Close()
	job := Job{Path: executable(), Args: append([]string{"job"}, args[2:]...)}
	job.Time, _ = time.ParseDuration(args[0])
	mebibytes, _ := strconv.Atoi(args[1])
	job.Memory = int64(mebibytes) << 20
	var output []byte
	job.Stdout = func(r io.Reader) { output, _ = io.ReadAll(r) }
	report, err := s.Run(context.Background(), job)
	text, _ := json.Marshal(outcome{report.Wall, report.Breach, err != nil || report.Exit != nil, string(output), report.Stderr})
	appendLine("outcome", string(text))
}
