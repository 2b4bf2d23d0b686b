package compare

import "github.com/terrella/terrella/scene"

// Summary is one back end's record over one or more scenes. Its shares and means are of all their covered pixels.
type Summary struct {
	Device scene.Device `json:"device"`
	Scenes int          `json:"scenes"`
	Failed int          `json:"failed"`

	Covered      int        `json:"covered"`
	Worst        float64    `json:"worst"`
	ShareOverOne float64    `json:"share_over_1"`
	Bias         [4]float64 `json:"bias"`
	Excused      int        `json:"excused"`
}

// Add counts one more scene.
func (s *Summary) Add(d Difference) {
	if s.Scenes++; !d.Pass {
		s.Failed++
	}
	s.Covered, s.Excused, s.Worst = s.Covered+d.Covered, s.Excused+d.Excused, max(s.Worst, d.Worst)
	weight := float64(d.Covered) / float64(max(s.Covered, 1))
	s.ShareOverOne += weight * (d.ShareOverOne - s.ShareOverOne)
	for i, bias := range d.Bias {
		s.Bias[i] += weight * (bias - s.Bias[i])
	}
}

// Passed is the number of scenes that did not fail.
func (s *Summary) Passed() int { return s.Scenes - s.Failed }

// WorstBias is the bias of the channel that has most.
func (s *Summary) WorstBias() float64 { return Difference{Bias: s.Bias}.WorstBias() }
