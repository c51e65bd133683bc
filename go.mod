module github.com/refute/refute

go 1.26.0

require (
	golang.org/x/sys v0.50.0
	golang.org/x/text v0.44.0
)

require github.com/google/go-cmp v0.7.0 // indirect
