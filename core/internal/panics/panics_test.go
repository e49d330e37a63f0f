package panics

import (
	"fmt"
	"runtime"
	"testing"
)

func siteOf(f func()) (site string) {
	defer func() {
		if value := recover(); value != nil {
			site = Site()
		}
	}()
	f()
	return ""
}

func TestSiteIsTheLineThatPanicked(t *testing.T) {
	var (
		list    []int
		pointer *int
		table   = map[any]int{}
	)
	_, file, line, _ := runtime.Caller(0)
	for i, f := range []func(){
		func() { panic("on purpose") },
		func() { list[line]++ },
		func() { *pointer++ },
		func() { table[list]++ },
	} {
		if got, want := siteOf(f), fmt.Sprintf("%s:%d", file, line+2+i); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
