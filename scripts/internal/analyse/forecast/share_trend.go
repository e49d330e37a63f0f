package forecast

import (
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
)

// trend is the share of a guide's growth that the last few depths of a search had, and
// the standard deviation of their growth round that.
type trend struct{ share, scatter float64 }

// trendBeside reports false, and the scatter that is usual, if too few depths are known, or the guide has stopped growing.
func (s Sizes) trendBeside(guide Sizes) (trend, bool) {
	const depths, usualScatter = 4, 0.25
	var own, guided [depths]float64
	for i := range depths {
		into, known := s.deepest()-i, false
		own[i], known = s.growthInto(into)
		guided[i] = guide.at(into) - guide.at(into-2)
		if !known || into < 2 || guided[i] <= 0 {
			return trend{scatter: usualScatter}, false
		}
	}
	share := floats.Sum(own[:]) / floats.Sum(guided[:])
	floats.AddScaled(own[:], -share, guided[:])
	return trend{share, stat.PopStdDev(own[:], nil)}, true
}

// mostGrowth is the trend's share of the guide's growth, with a margin that is wide unless it has been steady.
func (t trend) mostGrowth(guided float64) float64 {
	const marginPerVariance = 8
	return t.share*guided + marginPerVariance*t.scatter*t.scatter
}
