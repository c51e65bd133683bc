version: "2"
linters:
  default: standard
  enable: [errorlint, gocritic, misspell, nilerr, nolintlint, revive, unconvert, unparam]
  settings:
    errcheck:
      # Closing what was only read, and printing, have nothing to report to anyone.
      exclude-functions:
        - (*os.File).Close
        - (*archive/zip.ReadCloser).Close
        - (io.ReadCloser).Close
        - (net.Listener).Close
        - golang.org/x/sys/unix.Close
        - (*debug/pe.File).Close
        - (*os.Root).Close
        - os.Remove
        - os.RemoveAll
        - fmt.Fprint
        - fmt.Fprintf
        - fmt.Fprintln
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
formatters:
  enable: [gofmt]
