package extract

// Embeds reports whether the page holds a frame or an embedded object, such as a video player.
func (r *Result) Embeds() bool { return r.page != nil && len(r.page.Frames) > 0 }
