package console

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/plybench/plybench/core/search"
	"github.com/plybench/plybench/scripts/internal/programs"
)

// hashUnit is that of the option Hash, by the custom of UCI.
const hashUnit = 1 << 20

// options returns the lines that declare those which the player has a use for.
func (s *server) options() (lines string) {
	if programs.HasTable(s.Entrant) {
		lines += fmt.Sprintf("option name Hash type spin default %d min 1 max %d\n", max(1, programs.MemoryOf(s.Entrant)/hashUnit), programs.MostTableBytes()/hashUnit)
	}
	if programs.AlgorithmOf(s.Entrant).Parallel {
		lines += fmt.Sprintf("option name Threads type spin default %d min 1 max %d\n", max(1, s.Entrant.Threads), search.MaxThreads)
	}
	return lines
}

func (s *server) setOption(words []string) error {
	at := slices.Index(words, "value")
	if at < 2 || words[0] != "name" {
		return errors.New("setoption takes name NAME value VALUE")
	}
	name, value := strings.Join(words[1:at], " "), strings.Join(words[at+1:], " ")
	n, err := strconv.ParseInt(value, 10, 64)
	within := func(most int64) error {
		if err != nil || n < 1 || n > most {
			return fmt.Errorf("%s must be a whole number from 1 to %d", name, most)
		}
		return nil
	}
	changed := s.Entrant
	switch {
	case strings.EqualFold(name, "Hash") && programs.HasTable(changed):
		changed.TableBytes, err = n*hashUnit, within(programs.MostTableBytes()/hashUnit)
	case strings.EqualFold(name, "Threads") && programs.AlgorithmOf(changed).Parallel:
		changed.Threads, err = int(n), within(search.MaxThreads)
	default:
		err = fmt.Errorf("%s has no option %.60q", changed.Name, name)
	}
	if err == nil {
		s.Entrant, s.player = changed, nil
	}
	return err
}
