package spec

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"
)

// Problem is one thing that is wrong in a file.
type Problem struct {
	File    string `json:"file"`
	Line    int    `json:"line"`
	Message string `json:"message"`
}

func (p Problem) String() string { return fmt.Sprintf("%s:%d: %s", p.File, p.Line, p.Message) }

// Problems is an error whose text is fit to show, a line for each.
type Problems []Problem

func (ps Problems) Error() string {
	lines := make([]string, len(ps))
	for i, p := range ps {
		lines[i] = p.String()
	}
	return strings.Join(lines, "\n")
}

// Err is nil if there are none.
func (ps Problems) Err() error {
	if len(ps) == 0 {
		return nil
	}
	return Problems(slices.Compact(slices.SortedStableFunc(slices.Values(ps), func(a, b Problem) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line))
	})))
}

// place is a part of a YAML file, at which problems can be reported.
type place struct {
	file     string
	node     *yaml.Node
	line     int
	problems *Problems
}

// key steps into a mapping. A key that is not there leaves the line as it is.
func (p place) key(name string) place {
	within := p.node
	if p.node = nil; within == nil || within.Kind != yaml.MappingNode {
		return p
	}
	for pair := range slices.Chunk(within.Content, 2) {
		if pair[0].Value == name {
			p.node, p.line = pair[1], pair[0].Line
		}
	}
	return p
}

// item steps into a list.
func (p place) item(i int) place {
	if p.node != nil && p.node.Kind == yaml.SequenceNode && i < len(p.node.Content) {
		p.node, p.line = p.node.Content[i], p.node.Content[i].Line
	} else {
		p.node = nil
	}
	return p
}

func (p place) report(format string, args ...any) {
	*p.problems = append(*p.problems, Problem{p.file, p.line, fmt.Sprintf(format, args...)})
}

// decode reads one document strictly, and gives its top. ok is false if nothing could be read.
func decode(file, source string, into any, problems *Problems) (top place, ok bool) {
	top = place{file: file, line: 1, problems: problems}
	if len(source) > LongestSource {
		top.report("it is longer than %d KB", LongestSource>>10)
		return top, false
	}
	decoder := yaml.NewDecoder(strings.NewReader(source))
	decoder.KnownFields(true)
	err := decoder.Decode(into)
	mistyped, readable := errors.AsType[*yaml.TypeError](err)
	switch {
	case errors.Is(err, io.EOF):
		return top, true
	case readable:
		for _, message := range mistyped.Errors {
			*problems = append(*problems, problemOf(file, message))
		}
	case err != nil:
		*problems = append(*problems, problemOf(file, err.Error()))
		return top, false
	}
	var document, second yaml.Node
	if yaml.Unmarshal([]byte(source), &document) == nil && len(document.Content) > 0 {
		top.node = document.Content[0]
	}
	if err := decoder.Decode(&second); !errors.Is(err, io.EOF) && (err != nil || second.Content[0].Tag != "!!null") {
		*problems = append(*problems, Problem{file, max(second.Line, 1), "a file holds one document, and a second begins here"})
	}
	return top, true
}

var (
	lineOfError = regexp.MustCompile(`(?s)^(?:yaml: )?(?:line (\d+): )?(.*)`)
	// The library numbers the lines of these errors from 0, and those of all others from 1.
	countsFromZero = regexp.MustCompile(`^did not find expected (key|node content|'-' indicator|',' or|<document start>)`)
	unknownKey     = regexp.MustCompile(`(?s)^field (.*) not found in type spec\.(\w+)$`)
	wrongType      = regexp.MustCompile(`(?s)^cannot unmarshal .* into (\S+)$`)
)

// problemOf puts the library's message in the words of the file, not of Go.
func problemOf(file, message string) Problem {
	parts := lineOfError.FindStringSubmatch(message)
	line, _ := strconv.Atoi(parts[1])
	message = parts[2]
	if countsFromZero.MatchString(message) {
		line++
	}
	if unknown := unknownKey.FindStringSubmatch(message); unknown != nil {
		message = fmt.Sprintf("unknown key %q", unknown[1])
		if unknown[1] == "subagents" && unknown[2] == "subagent" {
			message = "a subagent cannot have subagents of its own"
		}
	} else if wrong := wrongType.FindStringSubmatch(message); wrong != nil {
		message = wanted(wrong[1]) + " belongs here"
	}
	return Problem{file, max(line, 1), message}
}

func wanted(goType string) string {
	switch {
	case strings.HasPrefix(goType, "[]"):
		return "a list"
	case goType == "int":
		return "a whole number"
	case goType == "bool":
		return "true or false"
	case slices.Contains([]string{"string", "spec.Mode", "spec.Backend", "spec.Dynamic", "spec.Transport", "casefile.Choice"}, goType):
		return "text"
	default:
		return "a mapping of keys and values"
	}
}
