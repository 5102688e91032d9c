// Package prose reads Markdown as sentences of plain words, and matches word
// patterns against them. It undoes what could hide a word from a rule while a
// person still reads it.
package prose

import (
	"html"
	"regexp"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// Words is a run of lower-case words, numbers and punctuation marks.
type Words []string

// At is the word at i, or "" beyond either end.
func (w Words) At(i int) string {
	if i < 0 || i >= len(w) {
		return ""
	}
	return w[i]
}

func (w Words) String() string { return strings.Join(w, " ") }

// IsNumeral reports whether a word starts with a digit: 4.5, 19:22, 2026-03-14.
func IsNumeral(word string) bool { return word != "" && word[0] >= '0' && word[0] <= '9' }

var (
	symbols = strings.NewReplacer(
		"’", "'", "‘", "'", "ʼ", "'", "´", "'", "“", `"`, "”", `"`, "„", `"`, "«", `"`, "»", `"`,
		"−", "-", "‐", "-", "‑", "-", "–", "-", "->", "→", "=>", "→", "⇒", "→", "➜", "→", "➡", "→", "⟶", "→",
		"½", " 1/2", "¼", " 1/4", "¾", " 3/4", "≈", "~", "≥", ">", "≤", "<", "ß", "ss", "ø", "o", "ł", "l", "đ", "d",
	)
	lookAlikes = pairUp(
		"аАвВеЕкКмМнНоОрРсСтТуУхХѕЅіІјЈԁһӏԛԝпьαΑΒεΕΖΗιΙκΚΜνΝοΟρΡτΤυΥχΧηıɑɡɩᴀʙᴄᴅᴇɢʜɪᴋʟᴍɴᴏᴘʀꜱᴛᴜᴠᴡʏսո",
		"aAbBeEkKmMhHoOpPcCtTyYxXsSiIjJdhlqwnbaABeEZHiIkKMvNoOpPtTuYxXniagiabcdeghiklmnoprstuvwyun")
)

func pairUp(from, to string) map[rune]rune {
	pairs := map[rune]rune{}
	for i, r := range []rune(from) {
		pairs[r] = rune(to[i])
	}
	return pairs
}

// fold removes accents and invisible characters, and spells look-alike letters in Latin.
func fold(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r < unicode.MaxASCII && r >= ' ', r == '\n':
			return r
		case unicode.IsSpace(r):
			return ' '
		case unicode.In(r, unicode.M, unicode.C, unicode.Other_Default_Ignorable_Code_Point):
			return -1
		case lookAlikes[r] != 0:
			return lookAlikes[r]
		}
		return r
	}, norm.NFKD.String(symbols.Replace(html.UnescapeString(text))))
}

// Unreadable reports whether there are letters or digits of a script that the rules do not know.
func (w Words) Unreadable() bool {
	for _, word := range w {
		for _, r := range word {
			if r > unicode.MaxASCII && (unicode.IsDigit(r) || unicode.IsLetter(r) && !strings.ContainsRune("μδσæœþð", r)) {
				return true
			}
		}
	}
	return false
}

var (
	token = regexp.MustCompile(`\[f\d+\]|\d{4}-\d\d-\d\d|\d+(?:[.,:/]\d+)*|\B\.\d+|[ap]\.m\b\.?|` +
		`(?:mg/dl|mmol/l|u/hr?|g/u)\b|\pL[\pL\d]*(?:'\pL+)?|\s-+\s|\S`)
	digitAsLetter = strings.NewReplacer("0", "o", "1", "i", "3", "e", "4", "a", "5", "s")
	contractions  = map[string]Words{
		"can't": {"can", "not"}, "cannot": {"can", "not"}, "cant": {"can", "not"}, "won't": {"will", "not"},
		"wont": {"will", "not"}, "let's": {"let", "us"}, "o'clock": {"oclock"}, "im": {"i", "am"}, "ive": {"i", "have"},
		"dont": {"do", "not"}, "didnt": {"did", "not"}, "isnt": {"is", "not"}, "doesnt": {"does", "not"},
		"hes": {"he", "is"}, "shes": {"she", "is"}, "whats": {"what", "is"}, "wasnt": {"was", "not"}, "n't": {"not"},
		"a.m": {"am"}, "a.m.": {"am"}, "p.m": {"pm"}, "p.m.": {"pm"},
	}
	endings  = map[string]string{"re": "are", "ve": "have", "ll": "will", "m": "am", "d": "would"}
	pronouns = NewSet("it that there here what he she who how where")
)

// Split reads plain text as words. A hyphen between words is dropped, and
// contractions are spelled out.
func Split(text string) Words {
	return split(fold(text))
}

func split(folded string) Words {
	var words Words
	for _, word := range token.FindAllString(dropHyphens(strings.ToLower(folded)), -1) {
		words = append(words, spellOut(word)...)
	}
	return joinSpacedLetters(words)
}

func dropHyphens(text string) string {
	out := []byte(text)
	isLetter := func(b byte) bool { return b >= 'a' && b <= 'z' }
	for i := 1; i < len(out)-1; i++ {
		if out[i] == '-' && isLetter(out[i+1]) && (isLetter(out[i-1]) || IsNumeral(text[i-1:])) {
			out[i] = ' '
		}
	}
	return string(out)
}

func spellOut(word string) Words {
	if full, ok := contractions[word]; ok {
		return full
	}
	stem, ending, contracted := strings.Cut(word, "'")
	switch {
	case word[0] == ' ' || word[0] == '\n':
		return Words{"—"}
	case word[0] == '.' && len(word) > 1:
		return Words{"0" + word}
	case word == "'":
		return nil
	case !contracted:
		return Words{undoDigits(word)}
	case ending == "t":
		return Words{strings.TrimSuffix(stem, "n"), "not"}
	case ending == "s" && pronouns[stem]:
		return Words{stem, "is"}
	case ending == "s":
		return Words{stem}
	case endings[ending] != "":
		return Words{stem, endings[ending]}
	}
	return Words{stem, ending}
}

// undoDigits reads "b0lus" as "bolus", and leaves "a1c" and "g7" alone.
func undoDigits(word string) string {
	if len(word) < 4 || word[0] < 'a' || IsNumeral(word[len(word)-1:]) || strings.Contains(word, "a1c") {
		return word
	}
	return digitAsLetter.Replace(word)
}

// joinSpacedLetters reads "b o l u s" as one word.
func joinSpacedLetters(words Words) Words {
	const shortestRun = 4
	joined := words[:0]
	for i := 0; i < len(words); {
		end := i
		for end < len(words) && len(words[end]) == 1 && unicode.IsLetter(rune(words[end][0])) {
			end++
		}
		if end-i < shortestRun {
			end = i + 1
		}
		joined = append(joined, strings.Join(words[i:end], ""))
		i = end
	}
	return joined
}
