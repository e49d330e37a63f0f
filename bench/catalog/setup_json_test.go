package catalog_test

import (
	"encoding/json"
	"testing"

	"gotest.tools/v3/assert"

	"github.com/plybench/plybench/bench/catalog"
)

func TestASetupIsStoredAsResultsFilesHoldIt(t *testing.T) {
	for want, setup := range map[string]catalog.Setup{
		`{"game":"konane"}`: {Game: "konane", Switches: switches{}},
		`{"game":"konane","size":"2x2","position":"BW/WB","side":"w","moves":"a1","opening":"any"}`: {
			Game: "konane", Size: "2x2", Position: "BW/WB", Side: "w", Moves: "a1", Switches: switches{"opening": "any"},
		},
		`{"game":"fanorona","ply":"step","no_pass":true,"same_direction":true}`: {
			Game: "fanorona", Switches: switches{"ply": "step", "pass": "false", "same-direction": "true"},
		},
		`{"game":"mine","switches":{"most":"2","pass":"twice"}}`: {Game: "mine", Switches: switches{"most": "2", "pass": "twice"}},
	} {
		text, err := json.Marshal(setup)
		assert.NilError(t, err)
		assert.Equal(t, string(text), want)
		var read catalog.Setup
		assert.NilError(t, json.Unmarshal(text, &read))
		assert.DeepEqual(t, read, setup)
	}
	assert.ErrorContains(t, json.Unmarshal([]byte(`{"size":8}`), new(catalog.Setup)), "size")
}
