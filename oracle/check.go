package oracle

import (
	"fmt"
	"reflect"

	"github.com/google/go-cmp/cmp"
)

// differ reports a difference between the two solvers' views of something.
func differ[T any](what string, reference, optimized T) error {
	// cmp.Diff is a hundred times slower than the test for equality.
	if reflect.DeepEqual(reference, optimized) {
		return nil
	}
	return fmt.Errorf("the solvers differ on %s (-reference +optimized):\n%s", what, cmp.Diff(reference, optimized))
}
