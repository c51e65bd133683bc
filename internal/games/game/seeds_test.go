package game

import "testing"

func TestNamesOfOneLengthGetDifferentSeeds(t *testing.T) {
	if seedOf("ladder") == seedOf("spiral") {
		t.Error("two purposes share a stream")
	}
}
