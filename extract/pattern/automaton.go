package pattern

import (
	"encoding/binary"
	"regexp/syntax"
	"slices"
	"sync"
	"sync/atomic"
	"unicode"
)

// maxTransitions bounds an automaton's memory to about a megabyte. A text that needs more is left to package regexp.
const maxTransitions = 128 << 10

const (
	endOfCyrillic = 0x460
	// The blocks cover the Basic Multilingual Plane.
	blockSize, blocks = 64, 1024
)

// automaton is deterministic. Its states are made as texts lead to them, and kept.
type automaton struct {
	program *syntax.Prog
	// The program cannot tell apart the characters of a class. Class n starts at bounds[n].
	bounds []rune
	// alphabetClass spares the commonest characters the search in bounds.
	alphabetClass [endOfCyrillic]uint16
	// blockClass has the class of every blockSize-th character, from which the others are a step or two away.
	blockClass [blocks]uint16
	start      *state
	// canSkip is set when a match is never empty and does not depend on what stands before it.
	canSkip bool

	// mu guards the making of states. Following a known transition needs no lock.
	mu     sync.Mutex
	states map[string]*state
}

// answer is what a search has found out.
type answer uint8

const (
	searching answer = iota
	found
	absent
	unknown
)

// state stands for the instructions that wait for the next character.
type state struct {
	answer answer
	// next has a transition for each class, and a last one for the text's end.
	next    []atomic.Pointer[state]
	waiting []uint32
	// previous stands for the character before, as far as ^ and \b care.
	previous rune
}

// The final states.
var foundState, absentState, unknownState = &state{answer: found}, &state{answer: absent}, &state{answer: unknown}

// edge stands for the text's start and end, as in syntax.EmptyOpContext.
const edge rune = -1

func newAutomaton(source string) *automaton {
	parsed, err := syntax.Parse(source, syntax.Perl)
	if err != nil {
		panic(err)
	}
	program, _ := syntax.Compile(parsed.Simplify()) // it has no failure
	a := &automaton{program: program, bounds: classBounds(program), states: map[string]*state{}}
	class := 0
	for c := range rune(endOfCyrillic) {
		class = a.classFrom(class, c)
		a.alphabetClass[c] = uint16(class)
	}
	class = 0
	for block := range rune(blocks) {
		class = a.classFrom(class, block*blockSize)
		a.blockClass[block] = uint16(class)
	}
	a.start = a.stateOf(nil, edge)
	a.canSkip = !slices.ContainsFunc(program.Inst, looksBehind) && a.step(a.start, edge) == absentState
	return a
}

func looksBehind(instruction syntax.Inst) bool {
	const ends = syntax.EmptyEndLine | syntax.EmptyEndText
	return instruction.Op == syntax.InstEmptyWidth && syntax.EmptyOp(instruction.Arg)&^ends != 0
}

// classBounds returns the characters at which the verdict of some instruction may change.
func classBounds(program *syntax.Prog) []rune {
	bounds := []rune{0, '\n', '\n' + 1, '0', '9' + 1, 'A', 'Z' + 1, '_', '_' + 1, 'a', 'z' + 1}
	seen := map[*rune]bool{} // a repetition shares its ranges
	for _, instruction := range program.Inst {
		switch runes := instruction.Rune; {
		case len(runes) == 1:
			bounds = append(bounds, runes[0], runes[0]+1)
			for other := unicode.SimpleFold(runes[0]); other != runes[0]; other = unicode.SimpleFold(other) {
				bounds = append(bounds, other, other+1)
			}
		case len(runes) > 1 && !seen[&runes[0]]:
			seen[&runes[0]] = true
			for span := range slices.Chunk(runes, 2) {
				bounds = append(bounds, span[0], span[1]+1)
			}
		}
	}
	slices.Sort(bounds)
	return slices.Clone(slices.Compact(bounds))
}

// classFrom returns the class of a character, given that of an earlier one.
func (a *automaton) classFrom(class int, c rune) int {
	for class+1 < len(a.bounds) && a.bounds[class+1] <= c {
		class++
	}
	return class
}

// search tells whether a text has a match, and a place before which none begins.
func (a *automaton) search(text string) (_ answer, earliest int) {
	at := a.start
	for place, c := range text {
		if len(at.waiting) == 0 {
			earliest = place
		}
		var class int
		if c < endOfCyrillic {
			class = int(a.alphabetClass[c])
		} else {
			class = a.classFrom(int(a.blockClass[min(c/blockSize, blocks-1)]), c)
		}
		next := at.next[class].Load()
		if next == nil {
			next = a.addTransition(at, class, c)
		}
		if next.answer != searching {
			return next.answer, earliest
		}
		at = next
	}
	end := len(a.bounds)
	if last := at.next[end].Load(); last != nil {
		return last.answer, earliest
	}
	return a.addTransition(at, end, edge).answer, earliest
}

func (a *automaton) addTransition(from *state, class int, c rune) *state {
	a.mu.Lock()
	defer a.mu.Unlock()
	to := a.step(from, c)
	from.next[class].Store(to)
	return to
}

// step runs a state's instructions, and a new attempt from the program's start, over one character.
func (a *automaton) step(from *state, c rune) *state {
	context := syntax.EmptyOpContext(from.previous, c)
	pending := append(slices.Clone(from.waiting), uint32(a.program.Start))
	visited := make([]bool, len(a.program.Inst))
	var waiting []uint32
	for len(pending) > 0 {
		index := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		if visited[index] {
			continue
		}
		visited[index] = true
		switch instruction := &a.program.Inst[index]; instruction.Op {
		case syntax.InstMatch:
			return foundState
		case syntax.InstFail:
		case syntax.InstAlt, syntax.InstAltMatch:
			pending = append(pending, instruction.Out, instruction.Arg)
		case syntax.InstCapture, syntax.InstNop:
			pending = append(pending, instruction.Out)
		case syntax.InstEmptyWidth:
			if syntax.EmptyOp(instruction.Arg)&^context == 0 {
				pending = append(pending, instruction.Out)
			}
		default:
			if instruction.MatchRune(c) {
				waiting = append(waiting, instruction.Out)
			}
		}
	}
	isAnchored := a.program.StartCond()&syntax.EmptyBeginText != 0
	if c == edge || isAnchored && len(waiting) == 0 {
		return absentState
	}
	slices.Sort(waiting)
	return a.stateOf(slices.Compact(waiting), representative(c))
}

// representative returns one character for all that are alike to ^, $ and \b.
func representative(c rune) rune {
	switch {
	case c == '\n':
		return c
	case syntax.IsWordChar(c):
		return 'a'
	}
	return ' '
}

func (a *automaton) stateOf(waiting []uint32, previous rune) *state {
	key := []byte{byte(previous)}
	for _, index := range waiting {
		key = binary.LittleEndian.AppendUint32(key, index)
	}
	if known := a.states[string(key)]; known != nil {
		return known
	}
	transitions := len(a.bounds) + 1
	if len(a.states)*transitions > maxTransitions {
		return unknownState
	}
	made := &state{next: make([]atomic.Pointer[state], transitions), waiting: waiting, previous: previous}
	a.states[string(key)] = made
	return made
}
