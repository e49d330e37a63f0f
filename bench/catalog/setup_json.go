package catalog

import (
	"encoding/json"
	"maps"
)

// storedSetup is a Setup as results files hold it. Results format 1 gives four switches
// fields of their own, and all others go in Switches.
type storedSetup struct {
	Game          string            `json:"game"`
	Size          string            `json:"size,omitempty"`
	Position      string            `json:"position,omitempty"`
	Side          string            `json:"side,omitempty"`
	Moves         string            `json:"moves,omitempty"`
	Opening       string            `json:"opening,omitempty"`
	Ply           string            `json:"ply,omitempty"`
	NoPass        bool              `json:"no_pass,omitempty"`
	SameDirection bool              `json:"same_direction,omitempty"`
	Switches      map[string]string `json:"switches,omitempty"`
}

// MarshalJSON writes s as results files hold it.
func (s Setup) MarshalJSON() ([]byte, error) {
	stored := storedSetup{Game: s.Game, Size: s.Size, Position: s.Position, Side: s.Side, Moves: s.Moves, Switches: map[string]string{}}
	for name, value := range s.Switches {
		switch {
		case name == "opening":
			stored.Opening = value
		case name == "ply":
			stored.Ply = value
		case name == "pass" && value == "false":
			stored.NoPass = true
		case name == "same-direction" && value == "true":
			stored.SameDirection = true
		default:
			stored.Switches[name] = value
		}
	}
	return json.Marshal(stored)
}

// UnmarshalJSON reads what [Setup.MarshalJSON] wrote.
func (s *Setup) UnmarshalJSON(data []byte) error {
	var stored storedSetup
	if err := json.Unmarshal(data, &stored); err != nil {
		return err
	}
	switches := map[string]string{"opening": stored.Opening, "ply": stored.Ply}
	if stored.NoPass {
		switches["pass"] = "false"
	}
	if stored.SameDirection {
		switches["same-direction"] = "true"
	}
	maps.Copy(switches, stored.Switches)
	maps.DeleteFunc(switches, func(_, value string) bool { return value == "" })
	*s = Setup{stored.Game, stored.Size, stored.Position, stored.Side, stored.Moves, switches}
	return nil
}
