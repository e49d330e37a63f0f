package chart

import (
	"cmp"
	"math"
	"strconv"

	"gonum.org/v1/plot"

	"github.com/plybench/plybench/scripts/internal/sys/human"
)

// scale puts values on the vertical axis. A logarithmic one plots the logarithms
// on a plain axis, as gonum's own panics on zeros and on a single point.
type scale struct {
	log   bool
	label func(float64) string
}

var (
	timeScale  = scale{true, timeLabel}
	countScale = scale{true, human.Figure}
	plainScale = scale{false, human.Figure}
)

// timeLabel stays in seconds, in which powers of ten are round.
func timeLabel(seconds float64) string {
	if seconds > 10 {
		return human.Figure(seconds) + " s"
	}
	return human.Seconds(seconds)
}

func (s scale) shows(y float64) bool { return !s.log || y > 0 }

func (s scale) place(y float64) float64 {
	if s.log {
		return math.Log10(y)
	}
	return y
}

// fit gives an axis that has its data room around it, and ticks.
func (s scale) fit(axis *plot.Axis) {
	if !s.log {
		pad := max(cmp.Or(axis.Max-axis.Min, 1), 1e-100) / 20 // any less could round to no step at all
		axis.Min, axis.Max = axis.Min-pad, axis.Max+pad
		finest := math.Pow10(int(math.Floor(math.Log10(pad))))
		axis.Tick.Marker = steps(axis.Min, axis.Max, finest, 7, s.label)
		return
	}
	if span := axis.Max - axis.Min; span < 1 { // too narrow for powers of ten
		axis.Min, axis.Max = axis.Min-max(span/10, 0.02), axis.Max+max(span/10, 0.02)
		var ticks plot.ConstantTicks
		for _, tick := range (plot.DefaultTicks{}).Ticks(math.Pow(10, axis.Min), math.Pow(10, axis.Max)) {
			if !tick.IsMinor() {
				tick.Label = s.label(tick.Value)
			}
			ticks = append(ticks, plot.Tick{Value: s.place(tick.Value), Label: tick.Label})
		}
		axis.Tick.Marker = ticks
		return
	}
	axis.Min, axis.Max = math.Floor(axis.Min-0.1), math.Ceil(axis.Max+0.1)
	every := math.Ceil((axis.Max - axis.Min) / 11)
	var ticks plot.ConstantTicks
	for power := axis.Min; power <= axis.Max; power++ {
		tick := plot.Tick{Value: power}
		if math.Mod(power, every) == 0 {
			tick.Label = s.label(math.Pow(10, power))
		}
		ticks = append(ticks, tick)
	}
	axis.Tick.Marker = ticks
}

// fitDepths is fit for an axis of whole numbers.
func fitDepths(axis *plot.Axis) {
	pad := max(0.5, (axis.Max-axis.Min)/40)
	axis.Min, axis.Max = axis.Min-pad, axis.Max+pad
	axis.Tick.Marker = steps(axis.Min, axis.Max, 1, 16, func(x float64) string { return strconv.Itoa(int(x)) })
}

// steps returns at most the given number of ticks, at round multiples of a power of ten.
func steps(from, to, step float64, most int, label func(float64) string) plot.ConstantTicks {
	for i := 0; (to-from)/step > float64(most); i++ {
		step *= []float64{2, 2.5, 2}[i%3]
	}
	var ticks plot.ConstantTicks
	for i := math.Ceil(from / step); i*step <= to && len(ticks) <= most; i++ {
		ticks = append(ticks, plot.Tick{Value: i * step, Label: label(i*step + 0)}) // adding 0 turns -0 into 0
	}
	return ticks
}

// fitNames labels the positions 0, 1 and so on, leaving out what would overlap.
func fitNames(axis *plot.Axis, names []string) {
	const most = 9
	every := (len(names) + most - 1) / most
	var ticks plot.ConstantTicks
	for i := 0; i < len(names); i += every {
		ticks = append(ticks, plot.Tick{Value: float64(i), Label: shorten(names[i], axis.Tick.Label, width/(most+1))})
	}
	axis.Min, axis.Max, axis.Tick.Marker = -0.3, float64(len(names))-0.7, ticks
}
