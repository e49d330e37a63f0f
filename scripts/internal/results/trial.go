package results

import "github.com/plybench/plybench/scripts/internal/sys/human"

// Confirmed is a forecast beside what came of it.
type Confirmed struct {
	Budget float64 `json:"budget_seconds"`
	Cutoff int     `json:"cutoff"`
	Trials []Trial `json:"trials"`
}

// Fits reports whether a trial ended within the budget.
func (c *Confirmed) Fits(t Trial) bool { return t.Finished && t.Seconds <= c.Budget }

// Trial is one depth that was forecast and then run.
type Trial struct {
	Depth    int     `json:"depth"`
	Forecast float64 `json:"forecast_seconds"`
	Low      float64 `json:"low"`
	High     float64 `json:"high"`
	// Repeat says that the depth had been measured before, so nothing was predicted.
	Repeat bool `json:"repeat,omitempty"`
	// Seconds is how long it ran: to the end if Finished, else to the deadline.
	Seconds  float64 `json:"seconds"`
	Finished bool    `json:"finished"`
	// OutOfMemory says that memory, and not the deadline, kept it from finishing.
	OutOfMemory bool    `json:"out_of_memory,omitempty"`
	Nodes       float64 `json:"nodes"`
}

// Overruns returns the trials that did not finish.
func (n *Notes) Overruns() (trials []Trial) {
	for _, c := range n.Confirmations {
		for _, t := range c.Trials {
			if !t.Finished {
				trials = append(trials, t)
			}
		}
	}
	return trials
}

// Stop returns what a sweep would have noted of a trial that did not finish.
func (t Trial) Stop() Stop {
	stop := Stop{Reason: OutOfTime, Depth: t.Depth, Seconds: t.Seconds, Detail: "over " + human.Seconds(t.Seconds)}
	if t.OutOfMemory {
		stop.Reason, stop.Detail = OutOfMemory, "after "+human.Seconds(t.Seconds)
	}
	return stop
}
