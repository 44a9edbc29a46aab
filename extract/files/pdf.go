package files

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/klippa-app/go-pdfium"
	pdferrors "github.com/klippa-app/go-pdfium/errors"
	"github.com/klippa-app/go-pdfium/references"
	"github.com/klippa-app/go-pdfium/requests"
	"github.com/klippa-app/go-pdfium/webassembly"
	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/experimental"
	"golang.org/x/sync/errgroup"

	"github.com/actalib/acta/extract/files/internal/layout"
)

const (
	pdfMemoryPages = 12 << 10 // of 64 KiB: 768 MiB
	// pagesPerOpening bounds memory: PDFium keeps what it has parsed until the file is closed.
	pagesPerOpening = 100
	maxPDFWorkers   = 4
	scanPixels      = 2800 // on the longer side, about 240 dpi on A4
)

var pdfEngine struct {
	once sync.Once
	pool pdfium.Pool
	err  error
}

// startPDF returns an instance of PDFium, which runs as WebAssembly and sees no files.
func startPDF(cacheDir string) (pdfium.Pdfium, error) {
	pdfEngine.once.Do(func() {
		config := wazero.NewRuntimeConfig().WithMemoryLimitPages(pdfMemoryPages).WithDebugInfoEnabled(false).
			WithCoreFeatures(api.CoreFeaturesV2 | experimental.CoreFeaturesExceptionHandling)
		if cacheDir != "" {
			if cache, err := wazero.NewCompilationCacheWithDir(cacheDir); err == nil {
				config = config.WithCompilationCache(cache)
			}
		}
		pdfEngine.pool, pdfEngine.err = webassembly.Init(webassembly.Config{
			Context: experimental.WithCompilationWorkers(context.Background(), 4),
			MaxIdle: maxPDFWorkers, MaxTotal: -1, ReuseWorkers: true,
			RuntimeConfig: config, FSConfig: wazero.NewFSConfig(), Stdout: io.Discard, Stderr: io.Discard,
		})
	})
	if pdfEngine.err != nil {
		return nil, pdfEngine.err
	}
	return pdfEngine.pool.GetInstanceWithContext(context.Background())
}

// pdfFile is a PDF that is open in an instance of its own.
type pdfFile struct {
	engine   pdfium.Pdfium
	document references.FPDF_DOCUMENT
}

// withPDF opens a file for the time of a task.
func withPDF(s *source, task func(*pdfFile) error) (err error) {
	engine, err := startPDF(s.CacheDir)
	if err != nil {
		return fmt.Errorf("starting the PDF engine: %w", err)
	}
	sound := false
	defer func() {
		if sound {
			engine.Close()
		} else {
			_ = engine.Kill() // its memory may be in any state
		}
	}()
	opened, err := engine.OpenDocument(&requests.OpenDocument{FileReader: bytes.NewReader(s.data), FileReaderSize: int64(len(s.data))})
	if err != nil {
		return pdfFault(err)
	}
	err = task(&pdfFile{engine, opened.Document})
	sound = err == nil
	return err
}

func pdfFault(err error) error {
	if errors.Is(err, pdferrors.ErrPassword) || errors.Is(err, pdferrors.ErrSecurity) {
		return ErrPassword
	}
	reason, _, _ := strings.Cut(err.Error(), "\n")
	return corrupt("%s", reason)
}

// pdfPage is what the first reading of a page gives.
type pdfPage struct {
	layout.Page
	isScan bool
	err    error
}

func readPDF(s *source) error {
	// PDFium would repair a cut file and give its first part as if it were the whole.
	if end := bytes.LastIndex(s.data, []byte("%%EOF")); end < 0 || bytes.Contains(s.data[end:], []byte(" obj")) {
		return ErrCut
	}
	read, err := readPDFText(s)
	if err != nil {
		return err
	}
	var (
		pages []layout.Page
		scans []int
	)
	for i, page := range read {
		pages = append(pages, page.Page)
		if page.isScan {
			scans = append(scans, i)
		} else if page.err != nil {
			s.content.Problems = append(s.content.Problems, fmt.Sprintf("page %d: %v", i+1, pdfFault(page.err)))
		}
	}
	if !slices.ContainsFunc(read, func(page pdfPage) bool { return page.err == nil }) {
		return corrupt("none of its pages can be read")
	}
	for _, i := range scans {
		pages[i].Scanned, err = s.scan(func() (picture []byte, err error) {
			err = withPDF(s, func(f *pdfFile) error {
				picture, err = f.picture(f.page(i))
				return err
			})
			return picture, err
		})
		if err != nil {
			return err
		}
	}
	layout.Paragraphs(pages, s.pagedParagraph)
	return nil
}

// readPDFText reads the first pages, and those of a long file on several processors.
func readPDFText(s *source) (pages []pdfPage, err error) {
	err = withPDF(s, func(f *pdfFile) error {
		count, err := f.engine.FPDF_GetPageCount(&requests.FPDF_GetPageCount{Document: f.document})
		if err != nil {
			return pdfFault(err)
		}
		if count.PageCount > MaxMembers {
			overLimit("it has more than %d pages", MaxMembers)
		}
		pages = make([]pdfPage, max(0, count.PageCount))
		f.readFrom(0, pages)
		return nil
	})
	if err != nil {
		return nil, err
	}
	var workers errgroup.Group
	workers.SetLimit(min(runtime.GOMAXPROCS(0), maxPDFWorkers))
	for first := pagesPerOpening; first < len(pages); first += pagesPerOpening {
		workers.Go(func() error {
			return withPDF(s, func(f *pdfFile) error { f.readFrom(first, pages); return nil })
		})
	}
	return pages, workers.Wait()
}

func (f *pdfFile) page(index int) requests.Page {
	return requests.Page{ByIndex: &requests.PageByIndex{Document: f.document, Index: index}}
}

func (f *pdfFile) readFrom(first int, pages []pdfPage) {
	for i := first; i < min(first+pagesPerOpening, len(pages)); i++ {
		page := &pages[i]
		page.Lines, page.err = f.lines(f.page(i))
		if errors.Is(page.err, errGibberish) {
			page.isScan, page.err = true, nil
			continue
		}
		page.isScan = page.err == nil && f.isScan(f.page(i), page.Page)
	}
}
