package results

import (
	"cmp"
	"encoding/json"
	"time"
)

// Format is the version of the notes that this program writes. It reads every
// version up to this one.
const Format = 1

// NoteMark starts a line that holds a [Note] as JSON. benchstat skips such a
// line, where a "key: value" line would stop it from comparing two runs.
const NoteMark = "# plybench "

// Note is something known about a run that is not a measurement. It has
// a Run, a Set, a Mark, one of the three of a tournament, or a Series and some of the other fields.
type Note struct {
	Run *Run     `json:"run,omitempty"`
	Set *SetPart `json:"set,omitempty"`

	Tournament *Tournament `json:"tournament,omitempty"`
	Entry      *Entry      `json:"entrant,omitempty"`
	Bout       *Bout       `json:"bout,omitempty"`
	Mark       *Mark       `json:"mark,omitempty"`

	Series    string      `json:"series,omitempty"`
	Start     *Start      `json:"start,omitempty"`
	Stop      *Stop       `json:"stop,omitempty"`
	Estimates []Estimate  `json:"estimates,omitempty"`
	Checked   *Checked    `json:"checked,omitempty"`
	PlayCheck *PlayCheck  `json:"play_check,omitempty"`
	Confirmed *Confirmed  `json:"confirmed,omitempty"`
	Game      *GameCosts  `json:"game,omitempty"`
	Played    *PlayedGame `json:"played,omitempty"`
	// Verified is a real search of the hardest position of Game, as a game of one move.
	Verified *PlayedGame `json:"verified,omitempty"`
	Matched  *Matched    `json:"matched,omitempty"`
	// LeftOut are positions of a set that go no deeper.
	LeftOut []Stop `json:"left_out,omitempty"`
	// Reopened says that the stop and what was left out no longer hold, as the series is being tried again.
	Reopened bool `json:"reopened,omitempty"`
	// Unrepeatable is a further sample that did not fit where the first had.
	Unrepeatable *Stop `json:"unrepeatable,omitempty"`
}

// Run describes one start, or one resumption, of a command that measures.
type Run struct {
	Format   int       `json:"format"`
	Commit   string    `json:"commit"`
	Go       string    `json:"go"`
	Started  time.Time `json:"started"`
	Cores    int       `json:"cores"`
	Memory   int64     `json:"memory_bytes,omitempty"`
	Settings Settings  `json:"settings"`
	// Machine is what the lines before the note say.
	Machine Machine `json:"-"`
	// Remark is the user's own word on the method.
	Remark string `json:"remark,omitempty"`
	// Label is what the [ProgramKey] lines of the file call its program.
	Label string `json:"label,omitempty"`
}

// IsSweep tells a sweep from a run of matches or of trials, which has no settings.
func (r Run) IsSweep() bool { return r.Settings.Plan != "" }

// Settings are what must stay the same for a sweep to be resumed.
type Settings struct {
	From   int           `json:"from"`
	To     int           `json:"to,omitempty"`
	Step   int           `json:"step"`
	Limit  time.Duration `json:"limit_ns"`
	Memory int64         `json:"memory_bytes"`
	Count  int           `json:"count"`
	NoSkip bool          `json:"no_skip,omitempty"`
	// EvenPast, if set, leaves out an odd depth when the one before it takes longer than this.
	EvenPast time.Duration `json:"even_past_ns,omitempty"`
	// Exec is the command of the user's program, or the flags that name a player or an engine.
	// Program is its short name, and Edit a digest of its files.
	Exec    string `json:"exec,omitempty"`
	Program string `json:"program,omitempty"`
	Edit    string `json:"edit,omitempty"`
	// Positions is how many each set has, in a sweep over sets.
	Positions int `json:"positions,omitempty"`
	// Plan is a digest of the names of all the series, in every shard.
	Plan   string `json:"plan"`
	Shard  int    `json:"shard,omitempty"`
	Shards int    `json:"shards,omitempty"`
}

// Start is where a series starts, which its name gives only as a hash.
type Start struct {
	Position string `json:"position"`
	// Spec is all that it takes to run the series again, in the sweep's own terms.
	Spec json.RawMessage `json:"spec,omitempty"`
	// NoRules says that the game was only a name, for a user's program.
	NoRules bool `json:"no_rules,omitempty"`
	// NoDepth says that the search cannot be given a cutoff, so the depth in its name means nothing.
	NoDepth bool `json:"no_depth,omitempty"`
	// About is what a user's program says of itself.
	About About `json:"about,omitzero"`
}

// About describes a search and its evaluation, in a few sentences each.
type About struct {
	Search     string `json:"search,omitempty"`
	Evaluation string `json:"evaluation,omitempty"`
}

// Estimate is the sampled size of a search that was not run.
type Estimate struct {
	Depth    int     `json:"depth"`
	Nodes    float64 `json:"nodes"`
	Expanded float64 `json:"expanded"`
	// Spread is the standard error of the natural logarithm of Nodes.
	Spread float64 `json:"spread"`
	// Seconds, if it is known, is the time at the pace of the part that was really run.
	Seconds float64 `json:"seconds,omitempty"`
	// Complete says that a deeper cutoff is not expected to do more work.
	Complete bool `json:"complete,omitempty"`
}

// Notes are all that is noted about one series.
type Notes struct {
	Run           *Run // the latest sweep that worked on it
	Start         *Start
	Stop          *Stop
	Estimates     []Estimate
	Checks        []Checked
	PlayCheck     *PlayCheck
	Confirmations []Confirmed
	Unrepeatable  []Stop
	LeftOut       []Stop
	Game          *GameCosts
	Played        []PlayedGame
	Verified      []PlayedGame
	Matches       []Matched
}

// Interrupted reports whether a sweep began the series, and did not bring it to a stop.
func (s *Notes) Interrupted() bool {
	return s.Start != nil && s.Stop == nil && (s.Run == nil || s.Run.IsSweep())
}

// seriesNote is a note, with the series that it is about and the run that wrote it.
type seriesNote struct {
	id identity
	Note
	run *Run
}

// Lines returns notes as lines of a results file.
func Lines(notes ...Note) string {
	var lines string
	for _, n := range notes {
		text, err := json.Marshal(n)
		if err != nil { // only a number that is not finite can do this
			text, _ = json.Marshal(map[string]string{"lost": err.Error()})
		}
		lines += NoteMark + string(Shareable(text)) + "\n"
	}
	return lines
}

func (s *Notes) take(n Note, run *Run) {
	switch {
	case n.Confirmed != nil:
		s.Confirmations = append(s.Confirmations, *n.Confirmed)
	case n.Verified != nil:
		s.Verified = append(s.Verified, *n.Verified)
	case n.Played != nil:
		s.Played = append(s.Played, *n.Played)
	case n.Matched != nil:
		s.Matches = append(s.Matches, *n.Matched)
	case run != nil:
		s.Run = run
	}
	if n.Start != nil {
		s.Start = n.Start
	}
	if n.Reopened {
		s.Stop, s.LeftOut = nil, nil
	}
	s.LeftOut = append(s.LeftOut, n.LeftOut...)
	// Of two sweeps of one series, the one that got further tells more.
	if n.Stop != nil && (s.Stop == nil || n.Stop.Depth >= s.Stop.Depth || n.Stop.Reason == Complete) {
		s.Stop = n.Stop
	}
	s.Game, s.PlayCheck = cmp.Or(n.Game, s.Game), cmp.Or(n.PlayCheck, s.PlayCheck)
	if n.Estimates != nil {
		s.Estimates = n.Estimates
	}
	if n.Unrepeatable != nil {
		s.Unrepeatable = append(s.Unrepeatable, *n.Unrepeatable)
	}
	if n.Checked != nil {
		s.Checks = append(s.Checks, *n.Checked)
	}
}
