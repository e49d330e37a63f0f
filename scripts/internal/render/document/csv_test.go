package document

import (
	"strings"
	"testing"

	"gotest.tools/v3/assert"
)

func TestASpreadsheetIsKeptFromChangingText(t *testing.T) {
	changed := "1-2|3/4|Mar-1|SEPT2|1 May|march 2024|TRUE|false|1e5|1234e56|007|1.10|12:30|3 PM|5%|$5|(5)|123456789012|2024-03-01T12:30Z|=1+1|+a|-a|@a| =a|#N/A|'a"
	kept := "alice|May|p1|a1|e2|8x8|42|0|Mark 1|a-1|true story|12_34|a=b|721d323"
	for guard, names := range map[string]string{"'": changed, "": kept} {
		for name := range strings.SplitSeq(names, "|") {
			table := NewTable("name", ">elo")
			table.Add(name, "-1.5")
			assert.Check(t, string(table.CSV()) == "name,elo\n"+guard+name+",-1.5\n", "%q gives %q", name, table.CSV())
		}
	}
}

func TestACSVThatIsNotASCIISaysThatItIsUTF8(t *testing.T) {
	table := NewTable("name")
	table.Add("José")
	assert.Equal(t, string(table.CSV()), "\uFEFFname\nJosé\n")
}
