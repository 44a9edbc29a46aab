package sandbox

import (
	"context"
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/actalib/acta/extract/engine/testfiles"
	"github.com/actalib/acta/extract/files"
	"github.com/actalib/acta/internal/script"
)

func TestFileErrorsKeepTheirNames(t *testing.T) {
	docx := testfiles.DOCX("whole")
	if _, err := ReadFile(t.Context(), docx[:50], files.Options{}); !errors.Is(err, files.ErrCut) {
		t.Errorf("got %v", err)
	}
	if content, err := ReadFile(t.Context(), docx, files.Options{}); err != nil || content.Text != "whole" {
		t.Errorf("got %+v, %v", content, err)
	}
	if len(filePool.idle) != 1 {
		t.Errorf("two jobs in turn left %d children", len(filePool.idle))
	}
}

func scripted(source string) script.Page {
	return script.Page{URL: "http://portal.test/", Body: []byte(`<p><script src="page.js"></script><script>` + source + `</script>`)}
}

func TestGreedyScriptFailsAlone(t *testing.T) {
	load := func(string) (string, error) { return `var word = "loaded"`, nil }
	for _, greedy := range []string{`for(var a=[];;)a.push(new ArrayBuffer(1<<26))`, `new Uint8Array(2e9).fill(1)`} {
		if _, err := RunScripts(t.Context(), scripted(greedy), load); !errors.Is(err, ErrMemory) {
			t.Errorf("%s: got %v", greedy, err)
		}
	}
	if outcome, err := RunScripts(t.Context(), scripted(`document.write(word)`), load); err != nil || !strings.Contains(string(outcome.HTML), "</script>loaded") {
		t.Errorf("got %+v, %v", outcome, err)
	}
}

func TestCrashesThatComeOfMemory(t *testing.T) {
	const fault = "SIGSEGV: segmentation violation\nPC=0x43a2dd m=6 sigcode=1 addr=0x0\n\n"
	for crash, want := range map[string]bool{
		"fatal error: runtime: out of memory":                                  true,
		"runtime/cgo: pthread_create failed: Resource temporarily unavailable": true,
		"runtime: failed to create new OS thread (have 5 already; errno=11)":   true,
		fault + "goroutine 0 gp=0x1 m=6 [idle]:\nruntime.(*spanQueue).drain()": true,
		fault + "goroutine 1 gp=0x1 m=6 [running]:\nmain.read()":               false,
		"panic: runtime error: index out of range":                             false,
	} {
		if err := scriptPool.explain(errors.New("exit status 2"), crash); errors.Is(err, ErrMemory) != want {
			t.Errorf("%q gives %v", crash, err)
		}
	}
}

func TestTimeLimitAndCancellation(t *testing.T) {
	page := scripted(`for(;;);`)
	silent := func([]byte) answer { return answer{} }
	if _, err := newPool("scripts", 100*time.Millisecond, 0).run(t.Context(), job{Page: &page}, silent); !errors.Is(err, ErrTime) {
		t.Errorf("got %v", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	if _, err := scriptPool.run(ctx, job{Page: &page}, func([]byte) answer { cancel(); return answer{} }); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
