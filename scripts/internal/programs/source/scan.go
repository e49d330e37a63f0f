package source

import (
	"bytes"
	"cmp"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// scanFiles reads the code among the files, and among those that it leads to.
func (f *finder) scanFiles() {
	for ; f.scanned < len(f.files); f.scanned++ {
		path := f.files[f.scanned]
		text, language := codeIn(path)
		if language == "" {
			continue
		}
		f.addFolder(filepath.Dir(path))
		if looksAbove.MatchString(text) {
			f.addFolder(filepath.Join(path, "..", ".."))
			f.addFolder(filepath.Join(path, "..", "..", ".."))
		}
		switch language {
		case ".py":
			f.scanImports(path, text)
			f.scanStrings(text, "")
		case ".sh", ".bat", ".ps1":
			f.scanCommand([]string{text}, true)
		default:
			f.addMentioned(path, text)
			f.scanStrings(text, language)
		}
	}
}

var (
	looksAbove = regexp.MustCompile(`\.\.["'/]|\.parent\.parent|\.parents\b|dirname\(.*dirname\(|pardir`)
	identifier = regexp.MustCompile(`\w+`)
)

// codeIn returns the text of a file of code and the extension of its language, or else nothing.
func codeIn(path string) (text, language string) {
	const mostBytes = 16 << 20
	language = strings.ToLower(filepath.Ext(path))
	if language != "" && !isCode(path) || slices.Contains([]string{".jar", ".dll", ".exe"}, language) {
		return "", ""
	}
	file, err := os.Open(path)
	if err != nil { // then it cannot be run either
		return "", ""
	}
	defer file.Close()
	data, _ := io.ReadAll(io.LimitReader(file, mostBytes))
	switch first, _, _ := bytes.Cut(data, []byte("\n")); {
	case language != "" || !bytes.HasPrefix(first, []byte("#!")):
	case bytes.Contains(first, []byte("python")):
		language = ".py"
	default:
		language = ".sh"
	}
	return string(data), language
}

// addMentioned finds imports in any language: the neighbours of a file, of the same kind,
// whose names it holds.
func (f *finder) addMentioned(path, text string) {
	words := map[string]bool{}
	for _, word := range identifier.FindAllString(text, -1) {
		words[word+filepath.Ext(path)] = true
	}
	neighbours, _ := os.ReadDir(filepath.Dir(path))
	for _, neighbour := range neighbours {
		if words[neighbour.Name()] {
			f.addFiles(filepath.Join(filepath.Dir(path), neighbour.Name()))
		}
	}
}

// A command does not say which of its arguments are read and which written, so their names must.
var (
	inputFlag     = regexp.MustCompile(`(?i)^-.*(weight|book|config|model|param|net|nnue|eval|table|input)`)
	outputFlag    = regexp.MustCompile(`(?i)^-.*(\blog|log\b|logfile|\bout|save|dump|trace|stats)|^-o$|>$`)
	dataExtension = regexp.MustCompile(`(?i)\.(json|ya?ml|toml|ini|cfg|conf|np[yz]|pkl|pickle|pth?|onnx|h5|nnue|bin|dat|weights|book)$`)
	commandWord   = regexp.MustCompile(`[^\s"'=;:&|()<>]+|>`)
	shellVariable = regexp.MustCompile(`^(\$\{?\w+\}?)?/`)
)

// scanCommand finds the modules and the scripts in a command or a shell script, and perhaps its data.
func (f *finder) scanCommand(arguments []string, data bool) {
	var words []string
	for i, argument := range arguments {
		if i > 0 && arguments[i-1] == "-c" {
			f.scanImports("-c", argument)
		}
		if flag, value, _ := strings.Cut(argument, "="); isFile(cmp.Or(value, flag)) { // its name may have spaces
			words = append(words, strings.SplitN(argument, "=", 2)...)
		} else {
			words = append(words, commandWord.FindAllString(argument, -1)...)
		}
	}
	before := ""
	for _, typed := range words {
		word := Placeholder.ReplaceAllString(strings.ReplaceAll(typed, "${", "$"), "*")
		switch {
		case pythonName.MatchString(filepath.Base(word)):
			f.interpreter = cmp.Or(f.interpreter, word)
		case before == "-m":
			f.addModule(typed + ".__main__")
		case outputFlag.MatchString(before):
		case isCode(word), before == "cd", before == "PYTHONPATH", before == "-cp",
			data && (inputFlag.MatchString(before) || dataExtension.MatchString(word) || strings.Contains(word, "/") && isExecutable(word)):
			f.addName(word)
			f.addName(shellVariable.ReplaceAllString(word, "")) // as in "$here/agent.py"
		}
		before = word
	}
}

func isExecutable(path string) bool {
	_, err := exec.LookPath(path)
	return err == nil && !filepath.IsAbs(path)
}

var (
	// stringOrComment has the text of a string in one of its two groups.
	stringOrComment = regexp.MustCompile(`"([^"]*)"|'([^']*)'|(?:#|//\s).*`)
	formatField     = regexp.MustCompile(`\$?\{[^}]*\}|%\d*[sd]`)
	// A pattern must say how a name ends, and how it starts or where it is, or it would take in the results too.
	narrowPattern = regexp.MustCompile(`^[^*]*$|^[^*]+.*\.\w+$`)
	assignment    = regexp.MustCompile(`^\s*(?:(?:const|let|var)\s+)?(?:\w+\.)*(\w+)\s*(?::[^=]+)?=[^=]`)
	writing       = regexp.MustCompile(`(?i:open)(.*[,=]\s*|\()["'][wax][bt+]{0,2}["']\s*[,)]|(?i:\.log["']|(\b|_)(write|save|dump|to_csv|unlink)\w*\(|(write|append)file|writer|basicConfig|FileHandler)`)
	opening       = regexp.MustCompile(`(?i)open|load|read`)
)

// scanStrings takes each string of some code for a name, with and without an extension, but for those that it only writes to.
func (f *finder) scanStrings(text, extension string) {
	lines := strings.Split(text, "\n")
	linesWith := map[string][]string{}
	for _, line := range lines {
		for _, word := range identifier.FindAllString(line, -1) {
			linesWith[word] = append(linesWith[word], line)
		}
	}
	for _, line := range lines {
		quoted := stringOrComment.FindAllStringSubmatch(line, -1)
		if len(quoted) == 0 || onlyWrites(line, linesWith) {
			continue
		}
		before := ""
		for _, match := range quoted {
			name := formatField.ReplaceAllString(match[1]+match[2], "*")
			// A name may be made of two strings, or may follow a folder that is held in a variable.
			for _, name := range []string{name, before + "*" + name, strings.TrimLeft(name, "*/"), name + extension} {
				if narrowPattern.MatchString(name) {
					f.addName(name)
				}
			}
			before = name
		}
	}
}

// onlyWrites reports whether the file that a line names is written and never read, there or
// through the variable that it sets. Such a file is a log, which changes with every search.
func onlyWrites(line string, linesWith map[string][]string) bool {
	if writing.MatchString(line) {
		return true
	}
	variable := assignment.FindStringSubmatch(line)
	if variable == nil || opening.MatchString(stringOrComment.ReplaceAllString(line, "")) {
		return false
	}
	uses := linesWith[variable[1]]
	reads := func(use string) bool { return use != line && opening.MatchString(use) && !writing.MatchString(use) }
	return slices.ContainsFunc(uses, writing.MatchString) && !slices.ContainsFunc(uses, reads)
}
