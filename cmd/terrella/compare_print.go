package main

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/terrella/terrella/compare"
	"github.com/terrella/terrella/scene"
)

// printScene tells how one scene went. For the user's own scene, the summary says it all unless it fails.
func (c *compareCommand) printScene(w io.Writer, outcomes []sceneResult) {
	failed := failures(outcomes)
	if len(failed) == 0 && c.runsSuite() {
		fmt.Fprintln(w, "ok  ", outcomes[0].Scene)
	}
	for i := 0; i < len(failed); {
		// Back ends that run the same code mostly fail alike, and one account does for them all.
		first, labels := failed[i], []string{}
		for ; i < len(failed) && failed[i].Explain() == first.Explain() && failed[i].Repeat == first.Repeat; i++ {
			labels = append(labels, failed[i].Backend)
		}
		account := strings.ReplaceAll(first.Explain(), "\n", "\n     ")
		fmt.Fprintf(w, "FAIL %s on %s\n     %srepeat: %s\n", first.Scene, strings.Join(labels, " and "), account, first.Repeat)
	}
	if c.Pixel != nil {
		fmt.Fprintf(w, "pixel %d,%d of %s; * marks a number that is out of bounds\n", c.Pixel[0], c.Pixel[1], outcomes[0].Scene)
		printReadings(w, outcomes)
	}
}

// printReadings has a row for each number of each stage, and a column for each back end.
func printReadings(w io.Writer, outcomes []sceneResult) {
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	defer table.Flush()
	fmt.Fprint(table, "stage\t\treference\tbound")
	for _, o := range outcomes {
		fmt.Fprint(table, "\t", o.Backend)
	}
	for stage, reading := range outcomes[0].Pixel {
		for i, name := range reading.Names {
			fmt.Fprintf(table, "\n%v\t%s\t%v\t%.2v", reading.Stage, name, reading.Want[i:i+1], reading.Bound[i:i+1])
			for _, o := range outcomes {
				if fmt.Fprint(table, "\t", o.Pixel[stage].Got[i:i+1]); o.Pixel[stage].Exceeds(i) {
					fmt.Fprint(table, " *")
				}
			}
		}
	}
	fmt.Fprintln(table)
}

func (run *comparison) printSummary(w io.Writer) {
	if run.command.runsSuite() || !run.Pass || run.command.Pixel != nil {
		fmt.Fprintln(w)
	}
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "back end\tworst\tover 1\tbias\texcused\tverdict\tdevice")
	for _, b := range run.Backends {
		fmt.Fprintf(table, "%s\t%.2f\t%.3f%%\t%+.3f\t%d\t%s\t%v\n",
			b.Device.Label(), b.Worst, 100*b.ShareOverOne, b.WorstBias(), b.Excused, tallyInWords(b), b.Device)
	}
	table.Flush()
	if !run.Pass && run.Backends[0].Scenes > 1 {
		fmt.Fprintln(w, "first stage to diverge:", stagesInWords(failures(run.Results)))
	}
}

func tallyInWords(b compare.Summary) string {
	switch {
	case b.Scenes == 1:
		return passOrFail(b.Failed == 0)
	case b.Failed == 0:
		return fmt.Sprintf("pass, all %d", b.Scenes)
	}
	return fmt.Sprintf("FAIL, %d of %d", b.Failed, b.Scenes)
}

// stagesInWords counts the failures that each stage is blamed for.
func stagesInWords(failed []sceneResult) string {
	var counts []string
	for _, stage := range scene.Stages() {
		others := func(o sceneResult) bool { return o.Divergence.Stage != stage }
		if blamed := slices.DeleteFunc(slices.Clone(failed), others); len(blamed) > 0 {
			counts = append(counts, fmt.Sprintf("%v in %d of %d failures", stage, len(blamed), len(failed)))
		}
	}
	return strings.Join(counts, ", ")
}
