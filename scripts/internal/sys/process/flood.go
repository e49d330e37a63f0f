package process

import (
	"io"
	"sync"
	"sync/atomic"
)

// gauge counts what a program has written since it was last written to.
type gauge struct {
	limit   int64
	written atomic.Int64
	// flooded closes once the count has passed the limit.
	flooded chan struct{}
	flood   func()
}

func newGauge(limit int64) *gauge {
	g := &gauge{limit: limit, flooded: make(chan struct{})}
	g.flood = sync.OnceFunc(func() { close(g.flooded) })
	return g
}

// gaugedOutput is stdout or stderr.
type gaugedOutput struct {
	io.Reader
	*gauge
}

func (o gaugedOutput) Read(p []byte) (int, error) {
	n, err := o.Reader.Read(p)
	if o.limit > 0 && o.written.Add(int64(n)) > o.limit {
		o.flood()
	}
	return n, err
}

// gaugedInput is stdin.
type gaugedInput struct {
	io.WriteCloser
	*gauge
}

func (i gaugedInput) Write(p []byte) (int, error) {
	i.written.Store(0)
	return i.WriteCloser.Write(p)
}
