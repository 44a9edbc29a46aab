// Package browser builds pages in headless Chromium. The browser has no network
// of its own: Acta's fetcher answers each of its requests.
package browser

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"sync"
	"time"

	"github.com/chromedp/chromedp"
)

// HowToInstall tells the user how to get a browser.
const HowToInstall = "install Chromium with `apt install chromium` or `brew install --cask chromium`, or set ACTA_CHROMIUM to its path"

// ErrNotInstalled means that there is no browser to run.
var ErrNotInstalled = errors.New("the page is built by scripts and Chromium is not installed; " + HowToInstall)

const (
	maxTabs  = 4
	idleLife = 20 * time.Second
)

var programs = []string{
	"chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome", "headless-shell", "msedge",
	"/Applications/Chromium.app/Contents/MacOS/Chromium", "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
	`C:\Program Files\Google\Chrome\Application\chrome.exe`, `C:\Program Files (x86)\Microsoft\Edge\Application\msedge.exe`,
}

// Program returns the path of the browser, or ErrNotInstalled.
func Program() (string, error) {
	candidates := programs
	if chosen := os.Getenv("ACTA_CHROMIUM"); chosen != "" {
		candidates = []string{chosen}
	}
	for _, name := range candidates {
		if path, err := exec.LookPath(name); err == nil {
			return path, nil
		}
	}
	return "", ErrNotInstalled
}

// Try returns the browser's path, if it is installed and starts.
func Try() (string, error) {
	if _, err := acquire(); err != nil {
		return "", err
	}
	release()
	Stop()
	return Program()
}

// startError names the usual cause, which Chromium buries in its output.
func startError(path string, err error) error {
	output := strings.ToLower(err.Error())
	if strings.Contains(output, "sandbox") || strings.Contains(output, "namespace") {
		return fmt.Errorf("%s cannot make its sandbox; allow user namespaces, in a container through its seccomp profile: %.300s", path, strings.Join(strings.Fields(err.Error()), " "))
	}
	return fmt.Errorf("start %s: %w", path, err)
}

// process is the one browser that all tabs share. It starts with the first tab.
var process struct {
	sync.Mutex
	ctx    context.Context
	stop   func()
	tabs   int
	expiry *time.Timer
}

var tabTurns = make(chan struct{}, maxTabs)

// acquire returns the running browser; release must follow.
func acquire() (context.Context, error) {
	process.Lock()
	defer process.Unlock()
	if process.ctx == nil || process.ctx.Err() != nil {
		path, err := Program()
		if err != nil {
			return nil, err
		}
		// chromedp adds --no-sandbox by itself, and only for root.
		options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(path), chromedp.DisableGPU,
			// What is not intercepted, such as a WebSocket or a worker's request, goes to a
			// proxy whose name never resolves.
			chromedp.ProxyServer("http://proxy.invalid"), chromedp.Flag("proxy-bypass-list", "<-loopback>"),
			chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND"),
			chromedp.Flag("webrtc-ip-handling-policy", "disable_non_proxied_udp"),
			chromedp.Flag("force-webrtc-ip-handling-policy", "disable_non_proxied_udp"),
			chromedp.Flag("disable-quic", true), chromedp.Flag("disable-popup-blocking", false),
			chromedp.Flag("js-flags", "--max-old-space-size=512"), chromedp.WindowSize(1366, 900))
		allocator, stopAllocator := chromedp.NewExecAllocator(context.Background(), options...)
		ctx, stopBrowser := chromedp.NewContext(allocator)
		stop := func() { stopBrowser(); stopAllocator() }
		if err := chromedp.Do(ctx); err != nil {
			stop()
			return nil, startError(path, err)
		}
		process.ctx, process.stop = ctx, stop
	}
	process.tabs++
	return process.ctx, nil
}

func release() {
	process.Lock()
	defer process.Unlock()
	process.tabs--
	if process.expiry != nil {
		process.expiry.Stop()
	}
	process.expiry = time.AfterFunc(idleLife, Stop)
}

// Stop ends the browser and removes its profile, unless a tab is open.
func Stop() {
	process.Lock()
	defer process.Unlock()
	if process.tabs == 0 && process.ctx != nil {
		process.stop()
		process.ctx = nil
	}
}
