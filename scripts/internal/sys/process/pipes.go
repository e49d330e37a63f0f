package process

import (
	"errors"
	"io"
	"os"
	"os/exec"
	"sync"
	"time"
)

// pipes are a program's standard streams. Unlike those of [exec.Cmd] they do not hold up
// Wait, which would add a lingering grandchild to the time, and they outlast it.
type pipes struct {
	// stdin and stdout are nil unless they are for the caller.
	stdin  io.WriteCloser
	stdout io.Reader
	stderr tail
	gauge  *gauge

	ours, theirs []*os.File
	// output and messages are stdout and stderr, where they are read here.
	output, messages *os.File
	reading          sync.WaitGroup
}

// connect gives cmd the pipes that job needs, and all three if it is to be talked to.
func connect(cmd *exec.Cmd, job Job, talk bool, mostOutput int64) (*pipes, error) {
	p := &pipes{gauge: newGauge(mostOutput)}
	var errs [3]error
	p.messages, cmd.Stderr, errs[0] = p.from()
	switch {
	case job.Stdout != nil:
		p.output, cmd.Stdout, errs[1] = p.from()
	case talk:
		p.stdout, cmd.Stdout, errs[1] = p.from()
	}
	if talk {
		p.stdin, cmd.Stdin, errs[2] = p.to()
	}
	if err := errors.Join(errs[:]...); err != nil {
		p.close()
		return nil, err
	}
	if p.stdin != nil {
		p.stdin = gaugedInput{p.stdin, p.gauge}
	}
	if p.stdout != nil {
		p.stdout = gaugedOutput{p.stdout, p.gauge}
	}
	return p, nil
}

// from makes a pipe from the program.
func (p *pipes) from() (ours, theirs *os.File, err error) {
	ours, theirs, err = os.Pipe()
	p.ours, p.theirs = append(p.ours, ours), append(p.theirs, theirs)
	return ours, theirs, err
}

// to makes a pipe to the program.
func (p *pipes) to() (ours, theirs *os.File, err error) {
	theirs, ours, err = os.Pipe()
	p.ours, p.theirs = append(p.ours, ours), append(p.theirs, theirs)
	return ours, theirs, err
}

// begin starts the readers, once the program has its ends of the pipes.
func (p *pipes) begin(job Job) {
	closeAll(p.theirs...)
	if job.Stdout != nil {
		p.reading.Go(func() { readToEnd(gaugedOutput{p.output, p.gauge}, job.Stdout) })
	}
	messages := gaugedOutput{p.messages, p.gauge}
	if job.Stderr == nil {
		p.reading.Go(func() { p.stderr.read(messages) })
		return
	}
	copied, copies := io.Pipe()
	p.reading.Go(func() { readToEnd(copied, job.Stderr) })
	p.reading.Go(func() {
		p.stderr.read(io.TeeReader(messages, copies))
		_ = copies.Close() // it cannot fail
	})
}

// readToEnd drops what read leaves, or the program would wait to write it.
func readToEnd(r io.Reader, read func(io.Reader)) {
	read(r)
	_, _ = io.Copy(io.Discard, r) // an error is an end too
}

// lingering is how long the readers get after the job has ended. It runs out only if a
// process that is not the job's own was handed a pipe.
const lingering = 3 * time.Second

// finish waits for the readers.
func (p *pipes) finish() {
	cutOff := time.AfterFunc(lingering, func() { closeAll(p.output, p.messages) })
	defer cutOff.Stop()
	p.reading.Wait()
}

func (p *pipes) close() {
	closeAll(p.ours...)
	closeAll(p.theirs...)
}

func closeAll(files ...*os.File) {
	for _, file := range files {
		_ = file.Close() // it may be nil, or closed already
	}
}
