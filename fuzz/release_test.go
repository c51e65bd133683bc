package fuzz

import (
	"os"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"
)

type route struct {
	From   string
	Stops  []int
	Length float64 `json:"km"`
}

// Release 5cb9126 wrote the file in testdata/release. It must never be changed.
func TestAGeneratedCaseThatAReleaseSavedIsReplayed(t *testing.T) {
	dir := t.TempDir()
	if err := os.CopyFS(dir+"/"+saveDir, os.DirFS("testdata/release")); err != nil {
		t.Fatal(err)
	}
	t.Chdir(dir)

	var seen []route
	remember := func(r route) int {
		seen = append(seen, r)
		return 0
	}
	Generated("routes", rapid.Just(route{}), func(route) int { return 0 }).Check(t, remember)

	saved := route{From: "서울", Stops: []int{3, -1}, Length: 2.5}
	if !slices.ContainsFunc(seen, func(r route) bool { return cmp.Equal(r, saved) }) {
		t.Errorf("the solver never got %+v", saved)
	}
}
