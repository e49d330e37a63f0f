package results

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/plybench/plybench/bench"
)

// Program is what was measured. Samples of two programs are never pooled.
type Program struct {
	// BuiltIn says that it is a search of the catalog.
	BuiltIn bool
	// Command is that of the user's program. It is empty for the built-in searches, and
	// for results that plybench did not write.
	Command string
	// Name is short, for people. Edit is a digest of the files that Command names.
	Name, Edit string
	// Commit is that of a built-in search or of a benchmark. Where the counts of several
	// commits agree, they are one program, and this is the first of them.
	Commit string
}

// Label names p among others.
func (p Program) Label() string {
	switch {
	case p.BuiltIn:
		return "plybench"
	case p.Command == "":
		return "unknown"
	}
	return cmp.Or(p.Name, "exec")
}

// Origin is where a result or a note stands, and what the lines before it say of it.
type Origin struct {
	File string
	// Line counts from 1. It is 0 where a file is not read by lines.
	Line    int
	Package string
	Machine Machine
	// Run is the note of the run that wrote it, or nil if plybench did not.
	Run *Run
	// Commit is from a "commit:" line.
	Commit string
}

// Where names the file and the line for a message.
func (o Origin) Where() string {
	if o.Line == 0 {
		return o.File
	}
	return fmt.Sprintf("%s:%d", o.File, o.Line)
}

func (o Origin) identity(name string) identity {
	program := Program{BuiltIn: o.Package == Package, Commit: o.Commit}
	if o.Run != nil {
		program = o.Run.program()
	}
	return identity{name, o.Package, o.Machine, program}
}

func (r Run) program() Program {
	if r.Settings.Exec == "" {
		return Program{BuiltIn: true, Commit: r.Commit}
	}
	return Program{Command: r.Settings.Exec, Name: r.Settings.Program, Edit: r.Settings.Edit}
}

// identity is all that two samples must share to be pooled.
type identity struct {
	name, pkg string
	machine   Machine
	program   Program
}

func (b *Benchmark) identity(name string) identity {
	return identity{name, b.Package, b.Machine, b.Program}
}

// JoinCommits pools the samples of a built-in search from several commits, unless their
// counts differ at some depth. A reader calls it once it has read its files.
func (s *Set) JoinCommits() {
	joined := s.firstAgreeingCommits()
	if len(joined) == 0 {
		return
	}
	for i, n := range s.notes {
		if first, joins := joined[n.id]; joins {
			s.notes[i].id.program = first
		}
	}
	all := s.Benchmarks
	s.Benchmarks, s.index = nil, map[identity]*Benchmark{}
	for _, b := range all {
		if first, joins := joined[b.identity(withoutDepth(b.Name))]; joins {
			b.Program = first
		}
		id := b.identity(b.Name + b.Suffix)
		if first := s.index[id]; first != nil {
			first.pool(b)
		} else {
			s.index[id], s.Benchmarks = b, append(s.Benchmarks, b)
		}
	}
}

// PositionsCompared is how many of a set are enough for a change in a search to show.
const PositionsCompared = 50

// nodesByName holds the counts of one version of a series, by benchmark and position. Of several samples, it has the first.
type nodesByName map[string]float64

func (a nodesByName) agree(b nodesByName) bool {
	for name, nodes := range a {
		if other, measured := b[name]; measured && other != nodes {
			return false
		}
	}
	return true
}

// firstAgreeingCommits returns, for each series at a commit, the earlier commit that it joins.
func (s *Set) firstAgreeingCommits() map[identity]Program {
	var versions []identity
	counts := map[identity]nodesByName{}
	note := func(id identity) nodesByName {
		if counts[id] == nil {
			versions, counts[id] = append(versions, id), nodesByName{}
		}
		return counts[id]
	}
	for _, n := range s.notes {
		note(n.id)
	}
	for _, b := range s.Benchmarks {
		nodes := note(b.identity(withoutDepth(b.Name)))
		counted := b.samplesIn(bench.UnitNodes)
		nodes[fmt.Sprint(b.Name, " ", 0)] = 0 // one that counts nothing differs from one that does
		for _, s := range slices.Backward(counted[:min(PositionsCompared, len(counted))]) {
			nodes[fmt.Sprint(b.Name, " ", s.position)] = s.value
		}
	}
	joined, firsts := map[identity]Program{}, map[identity][]identity{}
	for _, id := range versions {
		if !id.program.BuiltIn {
			continue
		}
		series := identity{id.name, id.pkg, id.machine, Program{}}
		i := slices.IndexFunc(firsts[series], func(first identity) bool { return counts[id].agree(counts[first]) })
		if i < 0 {
			firsts[series] = append(firsts[series], id)
			continue
		}
		first := firsts[series][i]
		maps.Copy(counts[first], counts[id])
		joined[id] = first.program
	}
	return joined
}
