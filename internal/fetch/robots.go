package fetch

import (
	"fmt"
	"strconv"
	"strings"
	"time"
	"unicode"
)

// maxRobotsSize is the least that RFC 9309 asks a crawler to read.
const maxRobotsSize = 500 << 10

// robots holds the rules of a robots.txt (RFC 9309) that apply to Acta.
type robots struct {
	rules    []robotsRule
	delay    time.Duration
	sitemaps []string
}

type robotsRule struct {
	pattern string
	allow   bool
}

func parseRobots(text string) robots {
	text = strings.TrimPrefix(text[:min(len(text), maxRobotsSize)], "\ufeff")
	var (
		ours, anyone robots
		named        bool      // a group names Acta, so the "*" groups do not apply
		group        []*robots // the sets that the current group adds to
		inRules      bool
		sitemaps     []string
	)
	for line := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == '\n' || r == '\r' }) {
		line, _, _ = strings.Cut(line, "#")
		key, value, _ := strings.Cut(line, ":")
		value = strings.TrimSpace(value)
		switch key = strings.ToLower(strings.TrimSpace(key)); key {
		case "user-agent":
			if inRules {
				group, inRules = nil, false
			}
			if strings.HasPrefix(value, "*") {
				group = append(group, &anyone)
			} else if strings.EqualFold(productToken(value), product) {
				group, named = append(group, &ours), true
			}
		case "allow", "disallow":
			inRules = true
			for _, set := range group {
				if value != "" {
					set.rules = append(set.rules, robotsRule{normalEscapes(value), key == "allow"})
				}
			}
		case "crawl-delay":
			if seconds, err := strconv.ParseFloat(strings.TrimSuffix(value, "s"), 64); err == nil && seconds > 0 {
				for _, set := range group {
					set.delay = time.Duration(min(seconds, maxCrawlDelay.Seconds()) * float64(time.Second))
				}
			}
		case "sitemap":
			sitemaps = append(sitemaps, value)
		}
	}
	if !named {
		ours = anyone
	}
	ours.sitemaps = sitemaps
	return ours
}

func productToken(agent string) string {
	if end := strings.IndexFunc(agent, func(r rune) bool { return !unicode.IsLetter(r) && r != '-' && r != '_' }); end >= 0 {
		return agent[:end]
	}
	return agent
}

// allows applies the longest matching rule to a path with its query; allow wins a tie.
func (r robots) allows(path string) bool {
	path = strings.NewReplacer("*", "%2A", "$", "%24").Replace(normalEscapes(path))
	best := robotsRule{allow: true}
	for _, rule := range r.rules {
		longer := len(rule.pattern) > len(best.pattern) || len(rule.pattern) == len(best.pattern) && rule.allow
		if longer && matches(rule.pattern, path) {
			best = rule
		}
	}
	return best.allow
}

func matches(pattern, path string) bool {
	pattern, anchored := strings.CutSuffix(pattern, "$")
	parts := strings.Split(strings.ReplaceAll(pattern, "$", "%24"), "*")
	rest, ok := strings.CutPrefix(path, parts[0])
	for i := 1; ok && i < len(parts); i++ {
		if anchored && i == len(parts)-1 {
			return strings.HasSuffix(rest, parts[i])
		}
		_, rest, ok = strings.Cut(rest, parts[i])
	}
	return ok && (!anchored || rest == "")
}

// normalEscapes gives equal paths one spelling: unreserved characters bare,
// non-ASCII bytes escaped, and escapes in upper case.
func normalEscapes(path string) string {
	var out strings.Builder
	for i := 0; i < len(path); i++ {
		c, escape := path[i], path[i] > '~' || path[i] <= ' '
		if c == '%' && i+2 < len(path) {
			if value, err := strconv.ParseUint(path[i+1:i+3], 16, 8); err == nil {
				c, i = byte(value), i+2
				escape = c > '~' || !unicode.IsLetter(rune(c)) && !unicode.IsDigit(rune(c)) && !strings.ContainsRune("-._~", rune(c))
			}
		}
		if escape {
			fmt.Fprintf(&out, "%%%02X", c)
		} else {
			out.WriteByte(c)
		}
	}
	return out.String()
}
