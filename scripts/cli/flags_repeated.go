package cli

import (
	"fmt"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// refuseRepeats makes it an error to give a flag two values where it holds one, since pflag
// would keep the last without a word.
func refuseRepeats(cmd *cobra.Command) {
	cmd.Flags().VisitAll(func(flag *pflag.Flag) {
		if _, isList := flag.Value.(pflag.SliceValue); !isList && flag.Value.Type() != "func" {
			flag.Value = &singleValue{Value: flag.Value}
		}
	})
}

// singleValue is a flag that may be repeated only with the same value.
type singleValue struct {
	pflag.Value
	first *string
}

func (v *singleValue) Set(text string) error {
	if v.first != nil && *v.first != text {
		return fmt.Errorf("it was already given as %q, and takes only one value", *v.first)
	}
	v.first = &text
	return v.Value.Set(text)
}
