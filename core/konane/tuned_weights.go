package konane

import "github.com/plybench/plybench/internal/tuning"

var tunedWeights = [...]tuning.Weight{{}}
