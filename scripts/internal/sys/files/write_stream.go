package files

import (
	"errors"
	"io/fs"
	"os"
)

// isStream reports whether a file is one to add to, and never to replace: a pipe, a device, a file
// that the command's own output has been sent to, or the summary of a step in GitHub Actions.
func isStream(info fs.FileInfo) bool {
	return !info.Mode().IsRegular() || standardOutput(info) != nil || isStepSummary(info)
}

func standardOutput(info fs.FileInfo) *os.File {
	for _, output := range []*os.File{os.Stdout, os.Stderr} {
		if other, err := output.Stat(); err == nil && os.SameFile(info, other) {
			return output
		}
	}
	return nil
}

func isStepSummary(info fs.FileInfo) bool {
	summary, err := os.Stat(os.Getenv("GITHUB_STEP_SUMMARY"))
	return err == nil && os.SameFile(info, summary)
}

func addToStream(path string, info fs.FileInfo, data []byte) error {
	if output := standardOutput(info); output != nil { // opened again, it would have a position of its own
		_, err := output.Write(data)
		return err
	}
	if isStepSummary(info) && info.Size() > 0 { // Markdown runs on unless a line is left blank
		data = append([]byte("\n\n"), data...)
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
	if err != nil {
		return err
	}
	_, err = file.Write(data)
	return errors.Join(err, file.Close())
}
