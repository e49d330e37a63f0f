// Package promises holds this version to the two promises that releases make: a program that was
// written from their docs still runs, and the files that they wrote open whole. For each release,
// testdata has a folder of its results files and a script of what its docs show. The files are never
// edited, and a script only for a break that CHANGELOG.md lists.
package promises

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/plybench/plybench/scripts/cli"
)

// TestMain also makes this binary answer to the names of the programs that the tests run.
func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"plybench": cli.Main, "othello": othelloMain, "library": libraryMain})
}

func TestProgramsFromTheReleasedDocsRun(t *testing.T) {
	t.Parallel()
	testscript.Run(t, testscript.Params{
		Dir:                 "testdata",
		RequireExplicitExec: true,
		Cmds:                map[string]func(*testscript.TestScript, bool, []string){"flags": hasFlags, "fields": hasFields, "targets": hasTargets},
		Setup: func(env *testscript.Env) error {
			stored, err := filepath.Abs("testdata")
			env.Setenv("STORED", stored)
			return err
		},
	})
}

// hasFlags checks that a command's help lists each flag. One that ends in = takes a value.
func hasFlags(ts *testscript.TestScript, _ bool, args []string) {
	ts.Check(ts.Exec("plybench", args[0], "--help"))
	if strings.Contains(ts.ReadFile("stdout"), "--help-all") {
		ts.Check(ts.Exec("plybench", args[0], "--help-all"))
	}
	help := ts.ReadFile("stdout")
	for _, flag := range args[1:] {
		name, takesValue := strings.CutSuffix(flag, "=")
		m := regexp.MustCompile(`(?m)^ +(?:-\w, )?` + name + `( [^ \[]|[ \[])`).FindStringSubmatch(help)
		if m == nil || takesValue != (len(m[1]) > 1) {
			ts.Fatalf("%s has no %s", args[0], flag)
		}
	}
}

// hasFields checks that the JSON on stdout has each field, given as PATH:TYPE.
func hasFields(ts *testscript.TestScript, _ bool, fields []string) {
	var value any
	ts.Check(json.Unmarshal([]byte(ts.ReadFile("stdout")), &value))
	printed := fieldsOf("", value)
	for _, field := range fields {
		if !slices.Contains(printed, "."+field) {
			ts.Fatalf("there is no field %s", field)
		}
	}
}

// fieldsOf lists the path and the Go type of each plain value within a JSON value. A path leaves out the lists.
func fieldsOf(path string, value any) (fields []string) {
	switch value := value.(type) {
	case map[string]any:
		for name, field := range value {
			fields = append(fields, fieldsOf(path+"."+name, field)...)
		}
	case []any:
		for _, item := range value {
			fields = append(fields, fieldsOf(path, item)...)
		}
	default:
		fields = []string{fmt.Sprintf("%s:%T", path, value)}
	}
	return fields
}

// hasTargets checks that the Makefile has a rule for each target.
func hasTargets(ts *testscript.TestScript, _ bool, targets []string) {
	makefile, err := os.ReadFile("../../Makefile")
	ts.Check(err)
	for _, target := range targets {
		if !strings.Contains(string(makefile), "\n"+target+":") {
			ts.Fatalf("the Makefile has no target %s", target)
		}
	}
}
