// Package summary makes the tables and texts that commands print, and that the report shares.
package summary

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/samber/lo"

	"github.com/plybench/plybench/scripts/internal/analyse/cutoffs"
	"github.com/plybench/plybench/scripts/internal/analyse/forecast"
	"github.com/plybench/plybench/scripts/internal/render/document"
	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/sys/human"
)

// noRoom stands for the time of a search that cannot fit in memory.
const noRoom = "out of memory"

// Key explains the table of one-position cutoffs.
const Key = "A cutoff was either really searched, or forecast.\n" +
	"A time or a count that starts with " + document.Predicted + " is predicted; the others are measured."

// CutoffsTitle says what [Cutoffs] are the cutoffs of.
func CutoffsTitle(o *cutoffs.Findings) string {
	title := "The one-position cutoff: the deepest within " + human.Seconds(o.Budget) + " on the position searched"
	if lo.SomeBy(o.Lines(), func(l cutoffs.Line) bool { return l.Key(results.SetKey) != "" }) {
		return title + ", or on 19 positions in 20 of a set"
	}
	return title
}

// Cutoffs returns the table of the one-position cutoffs.
func Cutoffs(o *cutoffs.Findings) *document.Table {
	t := document.NewTable("board", "search", ">"+string(cutoffs.OnePositionCutoff), ">time", ">nodes", ">one deeper", "basis")
	for _, line := range o.Lines() {
		f, cutoff := line.Forecast, line.OnePosition()
		var time, nodes, deeper string
		if at, ok := f.At(f.Cutoff); ok && f.Cutoff > 0 {
			time, nodes = TimeOf(at), NodesOf(at)
		}
		switch next, ok := f.At(f.Cutoff + 1); {
		case f.Complete || !cutoff.Known():
		case ok:
			deeper = TimeOf(next)
		case f.OutOfMemoryAt == f.Cutoff+1:
			deeper = noRoom
		}
		t.Add(line.Board, line.Label, cutoff.Figure(), time, nodes, deeper, cutoff.Grounds())
	}
	return t
}

func mark(d forecast.Depth) string {
	if d.Measured {
		return ""
	}
	return document.Predicted
}

// TimeOf writes the time of d, marked if it is predicted or only a lower bound.
func TimeOf(d forecast.Depth) string {
	if d.Over > 0 {
		return "over " + human.Seconds(d.Over)
	}
	return mark(d) + human.Seconds(d.Seconds)
}

// NodesOf writes the nodes of d, marked if they are predicted.
func NodesOf(d forecast.Depth) string {
	switch {
	case d.OverNodes > 0:
		return "over " + human.Figure(d.OverNodes)
	case d.Nodes == 0 || d.Over > 0: // the count was predicted along with the time, and is as wrong
		return ""
	}
	return mark(d) + human.Figure(d.Nodes)
}

// IntervalOf writes the 90% interval of a time.
func IntervalOf(d forecast.Depth) string {
	if d.Over > 0 {
		return ""
	}
	return mark(d) + human.Seconds(d.Low) + " to " + human.Seconds(d.High)
}

// Depths returns one series' table of measured and predicted depths.
func Depths(f forecast.Forecast) *document.Table {
	t := document.NewTable(">depth", ">time", ">90% interval", ">nodes", "from", "")
	for _, d := range f.Depths {
		from := string(f.Method)
		if d.Measured {
			from = human.Plural(d.Samples, "sample")
		} else if f.Method == forecast.Measured {
			from = string(forecast.Extension)
		}
		if d.Over > 0 {
			from = "a stopped search"
		}
		t.Add(strconv.Itoa(d.Depth), TimeOf(d), IntervalOf(d), NodesOf(d), from, cutoffMark(f.Problem == "" && d.Depth == f.Cutoff, cutoffs.OnePositionCutoff))
	}
	if f.OutOfMemoryAt > 0 {
		t.Add(strconv.Itoa(f.OutOfMemoryAt), noRoom, "", "", "", "")
	}
	return t
}

func cutoffMark(at bool, kind cutoffs.Kind) string { return lo.Ternary(at, "<- "+string(kind), "") }

// Stops returns the table of where each series stopped, and why.
func Stops(o *cutoffs.Findings) *document.Table {
	t := document.NewTable("board", "search", ">deepest", ">time", ">samples", "stop", ">at", "what was seen")
	for _, line := range o.Lines() {
		row := []string{line.Board, line.Label, "", "", "", "unfinished", "", ""}
		if deepest, measured := line.Deepest(); measured {
			seconds := deepest.Seconds()
			row[2], row[3], row[4] = strconv.Itoa(deepest.Depth), human.Seconds(results.Median(seconds)), strconv.Itoa(len(seconds))
		}
		if s := line.Ending(); s != nil {
			row[5], row[6], row[7] = human.Printable(string(s.Reason)), strconv.Itoa(s.Depth), human.Printable(s.Detail)
		} else if !line.Interrupted() {
			continue // not from a sweep
		}
		t.Add(row...)
	}
	return t
}

// Ending says in a few words why a series goes no deeper. It is empty for one that no sweep ran.
func Ending(line cutoffs.Line) string {
	end := line.Ending()
	switch {
	case end == nil && !line.Interrupted():
		return ""
	case end == nil:
		return "the sweep is unfinished"
	case end.Reason == results.Reached:
		return "no deeper one was tried"
	case end.Reason == results.Complete && line.Algorithm().Deepens:
		return "complete: the result is proved"
	case end.Reason == results.Complete:
		return "complete: " + human.Printable(end.Detail)
	case end.Reason == results.Skipped:
		return fmt.Sprintf("depth %d was skipped: %s", end.Depth, human.Printable(strings.TrimPrefix(end.Detail, "skipped: ")))
	}
	outcomes := map[results.Reason]string{results.OutOfTime: "ran out of time", results.OutOfMemory: "ran out of memory"}
	return human.Printable(strings.TrimSuffix(fmt.Sprintf("depth %d %s: %s", end.Depth, cmp.Or(outcomes[end.Reason], "failed"), end.Detail), ": "))
}
