// Package bench holds the benchmarks behind docs/performance.md. They time whole
// processes, and report ratios taken in one run. Use `make bench`.
package bench
