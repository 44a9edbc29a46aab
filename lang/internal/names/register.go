package names

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/actalib/acta/document"
	lex "github.com/actalib/acta/lang/internal/lexicon"
	"github.com/actalib/acta/lang/internal/parse"
)

// Entry is one name of a person, organisation, place or post. Entries with the same IRI are aliases.
type Entry struct {
	IRI  string
	Type document.EntityType
	// Name may be inverted, "Muela (La)"; hold an acronym, "Instituto del Agua (IAA)";
	// or give two languages, "Bajo Cinca / Baix Cinca".
	Name string
	// Context holds what tells the entry from its namesakes: its kind, its province, its parent body.
	Context []string
}

// Register is a set of known names with their IRIs. It is safe for concurrent use.
type Register struct {
	entries     []Entry
	fingerprint string
	index       func() *trie
}

// NewRegister returns a register of the entries. They are indexed on first use.
func NewRegister(entries []Entry) *Register {
	r := &Register{entries: slices.Clone(entries)}
	lines := make([]string, len(entries))
	for i, e := range entries {
		lines[i] = fmt.Sprintf("%q %s %q %q", e.IRI, e.Type, e.Name, slices.Sorted(slices.Values(e.Context)))
	}
	slices.Sort(lines)
	sum := sha256.Sum256([]byte(strings.Join(slices.Compact(lines), "\n")))
	r.fingerprint = hex.EncodeToString(sum[:16])
	r.index = sync.OnceValue(r.buildIndex)
	return r
}

// Fingerprint changes when the entries do, whatever their order. It is "" for a nil register.
func (r *Register) Fingerprint() string {
	if r == nil {
		return ""
	}
	return r.fingerprint
}

// Len returns the number of entries.
func (r *Register) Len() int {
	if r == nil {
		return 0
	}
	return len(r.entries)
}

// trie holds every name as a path of units: folded words, or Han characters.
type trie struct {
	edges map[trieEdge]int32
	// targets holds the entries whose name ends at each node.
	targets [][]target
}

type trieEdge struct {
	node int32
	unit string
}

type target struct {
	*Entry
	class class
	// acronym says that the name must be written in capitals.
	acronym bool
	clues   []string
}

func (r *Register) buildIndex() *trie {
	t := &trie{edges: make(map[trieEdge]int32, 2*len(r.entries)), targets: make([][]target, 1)}
	for i := range r.entries {
		entry := &r.entries[i]
		c := slices.Index(entityTypes[:], entry.Type)
		if c < 0 {
			continue
		}
		clues := entry.clues()
		for _, name := range variants(entry.Name, class(c)) {
			// Only Russian names and posts are inflected, so only they need a dictionary.
			code := ""
			if class(c) == post || strings.ContainsFunc(name, func(r rune) bool { return r > unicode.MaxLatin1 }) {
				code = parse.Detect(name)
			}
			text := parse.Parse("", name, lex.Of(code))
			tokens := slices.Concat(text.Sentences...)
			oneWordIsEnough := class(c) == place || class(c) == organization
			if len(tokens) > 1 || len(tokens) == 1 && (tokens[0].Shape == parse.Han || oneWordIsEnough) {
				to := target{entry, class(c), len(tokens) == 1 && tokens[0].Shape == parse.Upper && (class(c) != place || len(tokens[0].Word) < 4), clues}
				t.insert(tokens, false, to)
				if class(c) == post || code == "ru" {
					t.insert(tokens, true, to)
				}
			}
			text.Release()
		}
	}
	return t
}

func (t *trie) insert(name parse.Sentence, lemmas bool, to target) {
	node := int32(0)
	for i := range name {
		word := name[i].Word
		if lemmas {
			word = name[i].Lemma
		}
		for rest := word; rest != "" && name[i].Shape != parse.Punctuation; {
			var unit string
			unit, rest = cutUnit(rest, name[i].Shape)
			next, ok := t.edges[trieEdge{node, unit}]
			if !ok {
				next = int32(len(t.targets))
				t.edges[trieEdge{node, unit}], t.targets = next, append(t.targets, nil)
			}
			node = next
		}
	}
	if known := t.targets[node]; node != 0 && (len(known) == 0 || known[len(known)-1].IRI != to.IRI) {
		t.targets[node] = append(known, to)
	}
}

var (
	invertedArticle = regexp.MustCompile(`(?i)^(.+?)\s*(?:\(\s*(el|la|los|las|lo|els|les|es|sa|a|o|as|os|the|l['’])\s*\)|,\s*(el|la|los|las|els|les|the|l['’]))$`)
	bracketed       = regexp.MustCompile(`^(.+?)\s*[(（]([^()（）]+)[)）]$`)
	legalForm       = regexp.MustCompile(`,?\s+(S\.? ?[AL]\.?( ?U\.?)?|Ltd\.?|Inc\.?)$`)
)

// variants returns the ways in which texts write a register's name.
func variants(name string, c class) (names []string) {
	parts := []string{name}
	if c == place || strings.Contains(name, " / ") {
		parts = strings.Split(name, "/")
	}
	for _, part := range parts {
		part = strings.TrimSpace(part)
		if m := invertedArticle.FindStringSubmatch(part); m != nil {
			part = strings.Replace(m[2]+m[3]+" "+m[1], "' ", "'", 1)
		} else if m := bracketed.FindStringSubmatch(part); m != nil {
			part = m[1]
			if c == organization && !strings.ContainsFunc(m[2], unicode.IsLower) {
				names = append(names, m[2])
			}
		}
		if surname, given, ok := strings.Cut(part, ","); ok && c == person {
			part = given + " " + surname
		}
		names = append(names, part)
		if c == organization && legalForm.MatchString(part) {
			names = append(names, legalForm.ReplaceAllString(part, ""))
		}
		if words := strings.Fields(part); c == person && len(words) == 3 {
			if strings.HasSuffix(lex.Lower(words[2]), "ич") || strings.HasSuffix(lex.Lower(words[2]), "на") { // Иванов Иван Иванович
				names = append(names, words[1]+" "+words[0], words[1]+" "+words[2]+" "+words[0])
			} else if strings.HasSuffix(lex.Lower(words[1]), "ич") || strings.HasSuffix(lex.Lower(words[1]), "на") {
				names = append(names, words[0]+" "+words[2])
			}
		}
	}
	return names
}

// clues returns the folded words and phrases that belong to an entry: its context and the folders of its IRI.
func (e *Entry) clues() (clues []string) {
	path, _ := url.PathUnescape(e.IRI)
	folders := strings.Split(path, "/")
	for _, clue := range slices.Concat(e.Context, folders[:len(folders)-1]) {
		clues = append(clues, lex.Fold(lex.Lower(strings.ReplaceAll(clue, "_", " "))))
	}
	return clues
}
