package engine

import "github.com/actalib/acta/extract/internal/lexicon"

var controlWords = lexicon.Table("pager")

// ShowsControl reports whether the page shows the words of a "next" or "load
// more" control. On a list with no Next, a script may be behind them.
func (r *Reading) ShowsControl() bool {
	if r.page == nil {
		return false
	}
	const longest = 40 // bytes
	for _, run := range r.page.Runs {
		if run.Stop-run.Start <= longest {
			if word := controlWords()[lexicon.Fold(r.page.Text[run.Start:run.Stop])]; word == "next" || word == "load" {
				return true
			}
		}
	}
	return false
}

// Embeds reports whether the page holds a frame or an embedded object, such as a video player.
func (r *Reading) Embeds() bool { return r.page != nil && len(r.page.Frames) > 0 }
