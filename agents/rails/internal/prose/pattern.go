package prose

import (
	"slices"
	"strconv"
	"strings"
)

// Set is a set of single words.
type Set map[string]bool

// NewSet takes words separated by white space.
func NewSet(words string) Set {
	set := Set{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}

// Lexicon names classes of words. A class lists its members, separated by white
// space. A member is one of:
//
//	bolus        a word
//	carb_ratio   a phrase
//	insulin*     any word that starts so
//	*ed          any longer word that ends so
//	#            any numeral
//	*            any word
//	$            the end of the words
//	<other>      all of another class
type Lexicon map[string]string

// Pattern matches runs of words.
type Pattern struct{ alternatives [][]step }

type step struct {
	class
	kind stepKind
	gap  int
}

type stepKind int

const (
	once stepKind = iota
	optional
	repeated
	notNext
	notAfter
	gap
	atStart
	atEnd
)

// Compile builds a pattern that matches where any of the expressions does. An
// expression is a list of steps, separated by spaces, in which x stands for
// members joined by "|":
//
//	x     one of them        x?    one or none       x+    any number, or none
//	!x    none comes next    -x    none came just before
//	~3    up to three words  ..    any words         ^ $   the start, the end
//
// It panics on a class that the lexicon lacks.
func (l Lexicon) Compile(expressions ...string) Pattern {
	var p Pattern
	for _, expression := range expressions {
		var steps []step
		for text := range strings.FieldsSeq(expression) {
			steps = append(steps, l.step(text))
		}
		p.alternatives = append(p.alternatives, steps)
	}
	return p
}

// longestGap keeps the work on a sentence in proportion to its length.
const longestGap = 30

func (l Lexicon) step(text string) step {
	first, rest := text[0], text[1:]
	last, body := text[len(text)-1], text[:len(text)-1]
	switch {
	case text == "^":
		return step{kind: atStart}
	case text == "$":
		return step{kind: atEnd}
	case text == "..":
		return step{kind: gap, gap: longestGap}
	case rest == "":
		return step{class: l.class(text)}
	case first == '~' && IsNumeral(rest):
		words, _ := strconv.Atoi(rest)
		return step{kind: gap, gap: words}
	case first == '!':
		return step{kind: notNext, class: l.class(rest)}
	case first == '-' && rest[0] != '|':
		return step{kind: notAfter, class: l.class(rest)}
	case last == '?':
		return step{kind: optional, class: l.class(body)}
	case last == '+' && !strings.HasSuffix(body, "|"):
		return step{kind: repeated, class: l.class(body)}
	}
	return step{class: l.class(text)}
}

type class struct {
	// phrases holds, for each first word, what may follow it, longest first.
	phrases map[string][]Words
	// sieve marks the slots of those first words, which spares most words the lookup.
	sieve                  [256]bool
	prefixes, suffixes     []string
	numerals, anyWord, end bool
}

func (l Lexicon) class(members string) class {
	c := class{phrases: map[string][]Words{}}
	l.fill(&c, strings.Split(members, "|"))
	return c
}

func (l Lexicon) fill(c *class, members []string) {
	for _, member := range members {
		switch last := len(member) - 1; {
		case member == "#":
			c.numerals = true
		case member == "$":
			c.end = true
		case member == "*":
			c.anyWord = true
		case last > 1 && member[0] == '<':
			listed, ok := l[member[1:last]]
			if !ok {
				panic("prose: no class " + member)
			}
			l.fill(c, strings.Fields(listed))
		case last > 0 && member[last] == '*':
			c.prefixes = append(c.prefixes, member[:last])
		case last > 0 && member[0] == '*':
			c.suffixes = append(c.suffixes, member[1:])
		default:
			c.addPhrase(strings.Split(member, "_"))
		}
	}
}

func (c *class) addPhrase(words Words) {
	first := words[0]
	c.sieve[slot(first)] = true
	c.phrases[first] = append(c.phrases[first], words[1:])
	slices.SortStableFunc(c.phrases[first], func(a, b Words) int { return len(b) - len(a) })
}

func slot(word string) int {
	if word == "" {
		return 0
	}
	return (int(word[0])*31 + int(word[len(word)-1])*7 + len(word)*67) % 256
}

// length is the number of words in the longest member at i, or 0.
func (c *class) length(w Words, i int) int {
	if i < 0 || i >= len(w) {
		return 0
	}
	word := w[i]
	if c.sieve[slot(word)] {
		for _, tail := range c.phrases[word] {
			if end := i + 1 + len(tail); end <= len(w) && slices.Equal(w[i+1:end], tail) {
				return end - i
			}
		}
	}
	for _, prefix := range c.prefixes {
		if word[0] == prefix[0] && strings.HasPrefix(word, prefix) {
			return 1
		}
	}
	for _, suffix := range c.suffixes {
		if len(word) > len(suffix)+1 && strings.HasSuffix(word, suffix) {
			return 1
		}
	}
	if c.numerals && IsNumeral(word) || c.anyWord && word[0] >= 'a' && word[0] <= 'z' {
		return 1
	}
	return 0
}

// match gives the end of the steps' match at i, or -1.
func match(steps []step, w Words, i int) int {
	if len(steps) == 0 {
		return i
	}
	s, rest := &steps[0], steps[1:]
	holds := true
	switch s.kind {
	case gap:
		for next := i; next <= min(i+s.gap, len(w)); next++ {
			if end := match(rest, w, next); end >= 0 {
				return end
			}
		}
		return -1
	case once, optional, repeated:
		if n := s.length(w, i); n > 0 {
			next := rest
			if s.kind == repeated {
				next = steps
			}
			if end := match(next, w, i+n); end >= 0 {
				return end
			}
		}
		holds = s.kind != once || s.end && i == len(w)
	case notNext:
		holds = s.length(w, i) == 0 && (!s.end || i < len(w))
	case notAfter:
		holds = s.length(w, i-1) != 1 && s.length(w, i-2) != 2
	case atStart:
		holds = i == 0
	case atEnd:
		holds = i == len(w)
	}
	if !holds {
		return -1
	}
	return match(rest, w, i)
}

// End gives the end of the longest match that starts at i, or -1.
func (p Pattern) End(w Words, i int) int {
	end := -1
	for _, steps := range p.alternatives {
		end = max(end, match(steps, w, i))
	}
	return end
}

// At reports whether a match starts at i.
func (p Pattern) At(w Words, i int) bool { return i >= 0 && i <= len(w) && p.End(w, i) >= 0 }

// In reports whether the pattern matches anywhere.
func (p Pattern) In(w Words) bool {
	for _, steps := range p.alternatives {
		starts := len(w)
		if steps[0].kind == atStart {
			starts = min(starts, 1)
		}
		for i := range starts {
			if match(steps, w, i) >= 0 {
				return true
			}
		}
	}
	return false
}

// Mask returns the words with each match replaced by others.
func (p Pattern) Mask(w Words, with ...string) Words {
	masked := make(Words, 0, len(w))
	for i := 0; i < len(w); {
		if end := p.End(w, i); end > i {
			masked, i = append(masked, with...), end
		} else {
			masked, i = append(masked, w[i]), i+1
		}
	}
	return masked
}

// Phrase is the pattern that matches just these words, of which there is at least one.
func Phrase(words Words) Pattern {
	only := class{phrases: map[string][]Words{}}
	only.addPhrase(words)
	return Pattern{[][]step{{{class: only}}}}
}
