package e2e

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"

	"github.com/actalib/acta/internal/testenv"
)

// tab is a person at the web library, in real Chromium.
type tab struct {
	t   *testing.T
	ctx context.Context
}

func newTab(t *testing.T) *tab {
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(testenv.Program(t, "chromium")), chromedp.DisableGPU,
		chromedp.Flag("no-sandbox", os.Geteuid() == 0), chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"),
		chromedp.WSURLReadTimeout(2*time.Minute), chromedp.WindowSize(1280, 900))
	ctx, cancel := context.WithTimeout(context.Background(), 4*time.Minute)
	ctx, stopBrowser := chromedp.NewExecAllocator(ctx, options...)
	ctx, closeTab := chromedp.NewContext(ctx)
	t.Cleanup(func() { closeTab(); stopBrowser(); cancel() })
	return &tab{t, ctx}
}

func (b *tab) do(steps ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	if err := chromedp.Do(b.ctx, steps...); err != nil {
		b.t.Fatal(err)
	}
}

// load does what leads to another page, and waits for it.
func (b *tab) load(steps ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	if _, err := chromedp.RunResponse(b.ctx, steps...); err != nil {
		b.t.Fatal(err)
	}
}

func (b *tab) click(selector string) { b.t.Helper(); b.load(chromedp.Click(chromedp.CSS(selector))) }

// enter types into a field and presses Enter.
func (b *tab) enter(selector, text string) {
	b.t.Helper()
	b.load(chromedp.SendKeys(chromedp.CSS(selector), text+"\r"))
}

// drop drags files from the desktop to the middle of an element.
func (b *tab) drop(selector string, files []string) {
	b.t.Helper()
	middle := fmt.Sprintf("(r => [r.x + r.width/2, r.y + r.height/2])(document.querySelector(%q).getBoundingClientRect())", selector)
	at, err := chromedp.Run(b.ctx, chromedp.Evaluate[[2]float64](middle))
	if err != nil {
		b.t.Fatal(err)
	}
	const copying = 1
	data := &input.DragData{Items: []*input.DragDataItem{}, Files: files, DragOperationsMask: copying}
	for _, step := range []input.DispatchDragEventType{"dragEnter", "dragOver", "drop"} {
		event := input.DispatchDragEventParams{Type: step, X: at[0], Y: at[1], Data: data}
		if _, err := chromedp.Call(b.ctx, input.DispatchDragEvent, event); err != nil {
			b.t.Fatal(err)
		}
	}
}

// text returns that of every element that a selector matches.
func (b *tab) text(selector string) string {
	b.t.Helper()
	text, err := chromedp.Run(b.ctx, chromedp.Evaluate[string](fmt.Sprintf("[...document.querySelectorAll(%q)].map(e => e.textContent).join('|')", selector)))
	if err != nil {
		b.t.Fatal(err)
	}
	return text
}

// overflow measures how far a page reaches past the window's right edge, or an open menu past its left.
const overflow = `Math.ceil(Math.max(document.documentElement.scrollWidth - innerWidth,
	...[...document.querySelectorAll(".menu[open] div")].map(menu => -menu.getBoundingClientRect().left)))`

// fitsAPhone checks that the page needs no sideways scrolling. ACTA_SCREENSHOTS names a folder for pictures of it.
func (b *tab) fitsAPhone(name string) {
	b.t.Helper()
	for _, width := range []int64{375, 1280} {
		b.do(chromedp.EmulateViewport(width, 900))
		if over, err := chromedp.Run(b.ctx, chromedp.Evaluate[int](overflow)); err != nil || over > 0 {
			b.t.Errorf("%s is %d px wider than %d px: %v", name, over, width, err)
		}
		if folder := os.Getenv("ACTA_SCREENSHOTS"); folder != "" {
			picture, _ := chromedp.Run(b.ctx, chromedp.CaptureScreenshot())
			_ = os.WriteFile(filepath.Join(folder, fmt.Sprintf("%s-%d.png", name, width)), picture, 0o644)
		}
	}
}

func TestWebLibraryInChromium(t *testing.T) {
	t.Parallel()
	b, u, p, articles := newTab(t), newUser(t), newPortal(t), newest(1, 12)
	u.run("demo", "--no-serve")
	u.write("acta.yaml", fmt.Sprintf("allow_private: [%q]\n", p.URL))
	s := u.serveAsAdmin()

	b.do(chromedp.Navigate(s.url))
	b.load(chromedp.KeyEvent("/"), chromedp.KeyEvent("养老\r"))
	equal(t, "hits", b.text("#total"), "5")
	contains(t, b.text(".hits mark"), "养老")
	b.do(chromedp.Click(chromedp.CSS(".menu summary")))
	b.fitsAPhone("search")
	b.do(chromedp.Navigate(s.url + "/?q=养老"))
	b.click("[data-facet=status] li:last-child a")
	b.click(".hits h2 a")
	contains(t, b.text(".reading > header"), "养老服务补贴暂行办法", "Repealed")
	contains(t, b.text("#facts"), "青府规〔2020〕5号")
	b.fitsAPhone("document")

	b.click(".top nav a:nth-child(2)")
	equal(t, "comparison", b.text("#pioneer")+"; "+b.text("#silent"), "青岚; Valdearenas, Североград")
	contains(t, b.text("blockquote .amount, blockquote .deadline"), "12000元", "2026年12月31日前")
	b.fitsAPhone("compare")

	b.click(`.top nav a[href="/sources"]`)
	b.click("main .button")
	b.fitsAPhone("login")
	b.enter("[name=password]", password)
	b.fitsAPhone("sources")
	b.enter("[name=url]", p.publish(articles, 5))
	contains(t, b.text("#items"), articles[4].title, articles[4].date)
	contains(t, b.text(".card dl"), articles[0].paragraphs[0])
	b.fitsAPhone("preview")
	b.enter("#confirm [name=region]", "示例")
	eventually(t, "the page to follow the harvest", func() bool { return b.text("#stored")+b.text("h1 .badge") == "12OK" })
	b.fitsAPhone("source")

	articles[0].paragraphs[1] = strings.Replace(articles[0].paragraphs[1], "为推进", "为暂停", 1) + "<script>document.title = 'ran'</script>"
	p.publish(articles, 5)
	u.harvest(p.URL+"/list/1.html", "--full")
	document := s.url + "/documents/" + u.document(articles[0].path).ID
	b.do(chromedp.Navigate(document), chromedp.Click(chromedp.CSS("#correct summary")), chromedp.SetValue(chromedp.CSS("#correct-issuer [name=value]"), "示例市"))
	b.enter("#correct-issuer [name=value]", "民政局")
	contains(t, b.text("#facts"), "示例市民政局 corrected")
	b.click("#editions small a")
	equal(t, "diff", b.text("del")+">"+b.text("ins"), "推进>暂停")
	b.fitsAPhone("diff")
	b.do(chromedp.Navigate(document + "/saved"))
	contains(t, b.text("title"), articles[0].title)
}
