package main

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
)

// listPortal answers as a list of n short notices, 100 a page from /list/0.
func listPortal(n int) http.HandlerFunc {
	const perPage = 100
	title := func(i int) string { return fmt.Sprintf("关于做好第%d批城市绿化工作的通知", i) }
	return func(w http.ResponseWriter, r *http.Request) {
		kind, number, _ := strings.Cut(strings.TrimPrefix(r.URL.Path, "/"), "/")
		i, _ := strconv.Atoi(number) // anything else is page 0
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		switch kind {
		case "list":
			fmt.Fprint(w, "<title>通知公告</title><ul>")
			for row := i * perPage; row < min(n, (i+1)*perPage); row++ {
				fmt.Fprintf(w, `<li><a href="/doc/%d">%s</a> 2024-03-01</li>`, row, title(row))
			}
			fmt.Fprint(w, "</ul>")
			if (i+1)*perPage < n {
				fmt.Fprintf(w, `<a rel="next" href="%d">下一页</a>`, i+1)
			}
		case "doc":
			fmt.Fprintf(w, "<title>%s</title><h1>%[1]s</h1><p>各单位：</p><p>请于%d日内完成%s第%d号地块的绿化，并报送工作进展。</p>", title(i), i%90, r.Host, i)
		default:
			http.NotFound(w, r)
		}
	}
}

// benchFrontier harvests ever longer lists, and then each again with nothing new.
func benchFrontier() error {
	fmt.Println("| URLs | CPU s | Peak MiB | Idle run: requests | CPU s | Peak MiB |\n|---|---|---|---|---|---|")
	for _, n := range sizes(4_800, 48_000, 480_000) {
		portal, library := httptest.NewServer(listPortal(n)), scratch()
		defer portal.Close()
		first, report, err := runHarvest(library, portal.URL+"/list/0")
		if err != nil {
			return err
		}
		if report.New != n {
			return fmt.Errorf("%d of %d documents were stored", report.New, n)
		}
		idle, report, err := runHarvest(library)
		if err != nil {
			return err
		}
		fmt.Printf("| %d | %.1f | %d | %d | %.2f | %d |\n", n, first.cpu.Seconds(), first.peakMiB, report.Requests, idle.cpu.Seconds(), idle.peakMiB)
	}
	return nil
}
