package engine

import "testing"

func TestALateRunIsAFloodOnlyIfItOutgrewTheAnswer(t *testing.T) {
	// The first generated case has an answer of three bytes.
	for output, want := range map[string]Verdict{"20": TLE, "200 200 200": OLE} {
		for _, need := range []Need{Required, Needless} {
			solver := fake(func(int, Mode) Outcome { return Outcome{Ending: OutOfTime, Output: output, WasFlooding: true} })
			campaign := newCampaign(NewSession(doubling(), NewWorkers(1), Options{}), solver)
			r, err := campaign.Run(t.Context(), TestCase{Case: number(firstGenerated)}, Request{Need: need})
			if err != nil {
				t.Fatal(err)
			}
			if r.HasAnswer() && r.Verdict != want {
				t.Errorf("%q: the run has %s before it is confirmed, want %s", output, r.Verdict, want)
			}
			failure, err := campaign.confirm(t.Context(), r)
			if err != nil || failure == nil || failure.Verdict != want || failure.Ending.Verdict() != want {
				t.Errorf("%q with the need %d: got %+v, error %v; want %s", output, need, failure, err, want)
			}
		}
	}
}
