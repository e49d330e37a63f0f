package human

import (
	"crypto/sha256"
	"fmt"
	"os"
	"regexp"
	"strings"
)

// WithoutPaths makes text fit to be shared. An absolute path in it loses its folders, or if it is
// within the current folder is made relative, so that a command still runs from there.
func WithoutPaths(text string) string {
	return replaceFolders(text, func(folder string) string {
		here, err := os.Getwd()
		below, within := strings.CutPrefix(folder, here+separator)
		if err != nil || !within || strings.HasPrefix(home(), here+separator) { // from above it, the way leads through the user's name
			return ""
		}
		return "." + separator + below
	})
}

// Alias is for text that tells one thing from another, such as a command. In place of the folders of
// its absolute paths it has a digest, and it is the same from any current folder. Other text is its own alias.
func Alias(text string) string {
	bare := text
	for last := ""; bare != last; { // so that an alias is its own alias
		last, bare = bare, withLastFolders(bare, false)
	}
	if bare == text {
		return text
	}
	digest := sha256.Sum256([]byte(text))
	return fmt.Sprintf("%s #%x", bare, digest[:4])
}

// Aliases is [Alias] for the names in one list, which need no digest while they differ without
// their folders, or by the last folder.
func Aliases(names []string) []string {
	aliases := make([]string, len(names))
	for i, name := range names {
		aliases[i] = Alias(name)
	}
	for _, keep := range []bool{true, false} { // the shorter form last, so that it wins
		short, count := make([]string, len(names)), map[string]int{}
		for i, name := range names {
			short[i] = withLastFolders(name, keep)
			count[short[i]]++
		}
		for i := range names {
			if count[short[i]] == 1 {
				aliases[i] = short[i]
			}
		}
	}
	return aliases
}

// withLastFolders drops the folders of each absolute path, or keeps the last if that is not the user's home.
func withLastFolders(text string, keep bool) string {
	return replaceFolders(text, func(folder string) string {
		if !keep || folder == home()+separator {
			return ""
		}
		return folder[strings.LastIndexAny(strings.TrimRight(folder, `/\`), `/\`)+1:]
	})
}

const separator = string(os.PathSeparator)

func home() string {
	dir, _ := os.UserHomeDir() // without one, paths are known by their form alone
	return strings.TrimRight(dir, `/\`)
}

var (
	// pathStart matches the root of an absolute path, with what shows that it is no part of a word, a
	// relative path or a web address.
	pathStart = regexp.MustCompile(`(?:^|[^\pL\pN_.~/\\)\]}*-]|file://|\s-[A-Za-z])(/|[A-Za-z]:[\\/]+|\\\\+)`)
	// These match the next folder of a path, whose name may have spaces and punctuation within it.
	unixFolder    = regexp.MustCompile(`^(?:[^\s/"|:;<>=][^\t\n/"|:;<>=]{0,100})?[^\s/"|:;<>=,'(\[{]/+`)
	windowsFolder = regexp.MustCompile(`^(?:[^\s/\\"|:;<>=][^\t\n/\\"|:;<>=]{0,100})?[^\s/\\"|:;<>=,'(\[{][\\/]+`)
	// nextWords tells the end of a path and the words after it from a folder with a space in its name.
	nextWords = regexp.MustCompile(`\.\w{1,5}\W* | --?\w| \{| \.+[/\\]$`)
	moreName  = regexp.MustCompile(`^[\w.-]?\w`)
)

// replaceFolders replaces all but the last name of each absolute path in text, of Unix or of Windows.
func replaceFolders(text string, replace func(folder string) string) string {
	if !strings.ContainsAny(text, `/\`) {
		return text
	}
	var out strings.Builder
	done := 0
	for _, at := range pathStart.FindAllStringSubmatchIndex(text, -1) {
		start, path := at[2], text[at[2]:]
		if start < done {
			continue
		}
		root := at[3] - start
		if rest, inHome := strings.CutPrefix(path, home()); inHome && home() != "" && !moreName.MatchString(rest) {
			root = len(home()) + len(separator) // its name may be of any form
			if !strings.HasPrefix(rest, separator) {
				out.WriteString(text[done:start] + "~")
				done = start + len(home())
				continue
			}
		}
		if folder := folderOf(path, root); len(folder) > at[3]-start && folder != "/dev/" {
			out.WriteString(text[done:start] + replace(folder))
			done = start + len(folder)
		}
	}
	return out.String() + text[done:]
}

// folderOf returns the folders that text starts with, of which the first end bytes are known.
func folderOf(text string, end int) string {
	folder := windowsFolder
	if text[0] == '/' {
		folder = unixFolder
	}
	for {
		next := folder.FindString(text[end:])
		isCommand := strings.HasSuffix(text[:end], "/bin/") && strings.Contains(next, " ")
		if next == "" || isCommand || nextWords.MatchString(next) {
			return text[:end]
		}
		end += len(next)
	}
}
