package submission

import (
	"context"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/internal/games"
	"github.com/refute/refute/internal/games/game"
	"github.com/refute/refute/internal/testenv"
)

// pastTheSuite are the planted faults that only generated cases catch.
var pastTheSuite = map[string]bool{"12100 node-budget": true}

// The suite alone must catch every other planted fault. A fault of the catalogue must
// get its name, and no program a name that it does not deserve. A line of the index may
// go on with "=> ID" if the fault is planted under another name, and then with the symptom.
func TestPlantedFaults(t *testing.T) {
	const quickStride = 8
	programs, row := map[string]string{}, 0
	for line := range strings.Lines(string(testenv.Must(os.ReadFile(submissions + "planted/index.txt")))) {
		file, id, planted := strings.Fields(line)[0], strings.Fields(line)[1], strings.Fields(line)[2]
		_, deserved, _ := strings.Cut(strings.TrimSpace(line), " => ")
		deservedID, symptom, _ := strings.Cut(deserved, " ")
		row++
		isQuick := strings.HasPrefix(file, "known") && id != "12094" && row%quickStride == 0
		if !isQuick && !testenv.Full() {
			continue
		}
		if programs[file] == "" {
			programs[file] = testenv.Compile(t, submissions+"planted/"+file)
		}
		program := programs[file]
		t.Run(id+"/"+planted, func(t *testing.T) {
			t.Parallel()
			o := defaults(id)
			o.Jobs, o.TimeLimit = 1, 5*o.TimeLimit // some of the faults are slow, too
			if pastTheSuite[id+" "+planted] {
				o.Count = 1000
			}
			var has, listed []string
			for part := range strings.SplitSeq(planted, "+") {
				name, _, _ := strings.Cut(part, ":")
				has = append(has, name)
			}
			for _, f := range testenv.Must(games.Lookup(id)).Faults() {
				if slices.Contains(has, f.ID) {
					listed = append(listed, f.ID)
				}
			}
			if deservedID != "" {
				listed = []string{deservedID}
			}
			// The verdict and the name are settled before an unnamed fault is shrunk.
			ctx, cancel := context.WithCancel(t.Context())
			defer cancel()
			o.Progress = cancelAtShrinking(cancel)
			var r *Report
			submitted := []Submission{{Command: []string{program, id, planted}}}
			testenv.Must(NewSession(t.Context(), o)).VerifyAll(ctx, submitted, func(done *Report) { r = done })
			named := faultIDs(r)
			undeserved := slices.ContainsFunc(named, func(id string) bool { return !slices.Contains(listed, id) })
			nameable := len(has) == 1 || strings.Contains(has[1], "-turn-")
			if r.Verdict != engine.WA || undeserved || nameable && len(named) != len(listed) {
				t.Errorf("got %q (error %v) named %v, want WA named %v", r.Verdict, r.Err, named, listed)
			}
			if d := r.Diagnosis; d != nil && d.Faults[0].ID == game.MutantID && d.Faults[0].Symptom != symptom {
				t.Errorf("got the symptom %q, want %q", d.Faults[0].Symptom, symptom)
			}
		})
	}
}
