// Package ocr reads the text in pictures with Tesseract.
package ocr

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	_ "image/gif" // registers a format whose size can be checked
	_ "image/jpeg"
	_ "image/png"
	"maps"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"time"

	_ "golang.org/x/image/bmp" // likewise
	_ "golang.org/x/image/tiff"
	_ "golang.org/x/image/webp"
)

// ErrNotInstalled means that Tesseract, or its data for the language, is missing.
var ErrNotInstalled = errors.New("OCR is not installed")

// ErrPicture means that one picture cannot be read, though others may.
var ErrPicture = errors.New("unreadable picture")

const (
	pageTime  = time.Minute
	maxPixels = 60_000_000
	minSide   = 100 // pixels; anything smaller is an icon or a rule
	// HowToInstall completes a message that says Tesseract is missing.
	HowToInstall = "install it with `apt install tesseract-ocr tesseract-ocr-chi-sim tesseract-ocr-spa tesseract-ocr-rus` or `brew install tesseract tesseract-lang`"
)

// models names Tesseract's data for each of Acta's languages.
var models = map[string]string{"zh": "chi_sim", "es": "spa", "ru": "rus", "en": "eng"}

// turns leaves half of the processors to everything else.
var turns = make(chan struct{}, max(1, runtime.GOMAXPROCS(0)/2))

// Reader reads the pictures of one document, in order.
type Reader struct {
	program string
	models  []string
	// turnsPages is set when Tesseract has the data to tell which way up a page is.
	turnsPages bool
}

// Installed reports whether Tesseract is on PATH.
func Installed() bool {
	_, err := exec.LookPath("tesseract")
	return err == nil
}

// Program returns Tesseract's path, or ErrNotInstalled when it or one of Acta's languages is missing.
func Program(ctx context.Context) (string, error) {
	var path string
	for _, lang := range slices.Sorted(maps.Keys(models)) {
		reader, err := New(ctx, lang)
		if err != nil {
			return "", err
		}
		path = reader.program
	}
	return path, nil
}

// New returns a reader for a language code. With any other code it tries every
// installed language on the first page of text, and keeps to the script it finds.
func New(ctx context.Context, lang string) (*Reader, error) {
	program, err := exec.LookPath("tesseract")
	if err != nil {
		return nil, fmt.Errorf("%w: Tesseract is not on PATH; %s", ErrNotInstalled, HowToInstall)
	}
	listing, err := exec.CommandContext(ctx, program, "--list-langs").CombinedOutput()
	if err != nil {
		return nil, fmt.Errorf("tesseract --list-langs: %w", err)
	}
	wanted := []string{"chi_sim", "spa", "rus", "eng"}
	if model, ok := models[lang]; ok {
		wanted = []string{model}
	}
	installed := strings.Fields(string(listing))
	usable := slices.DeleteFunc(slices.Clone(wanted), func(model string) bool { return !slices.Contains(installed, model) })
	if len(usable) == 0 {
		return nil, fmt.Errorf("%w: Tesseract lacks the language %s; %s", ErrNotInstalled, wanted[0], HowToInstall)
	}
	return &Reader{program, usable, slices.Contains(installed, "osd")}, nil
}

// Read returns a picture's text, one paragraph a line.
func (r *Reader) Read(ctx context.Context, picture []byte) (string, error) {
	// Tesseract takes input that is no picture for a list of files to open.
	width, height, err := size(picture)
	switch {
	case err != nil:
		return "", fmt.Errorf("%w: %w", ErrPicture, err)
	case width*height > maxPixels:
		return "", fmt.Errorf("%w: over the limit of %d million pixels", ErrPicture, maxPixels/1_000_000)
	case min(width, height) < minSide:
		return "", nil
	}
	text, err := r.run(ctx, picture)
	if found := modelsFor(text, r.models); err == nil && len(found) > 0 && len(found) < len(r.models) {
		// Other scripts' models only add mistakes, so read the page again without them.
		r.models = found
		text, err = r.run(ctx, picture)
	}
	return paragraphs(text), err
}

func size(picture []byte) (width, height int, err error) {
	if bytes.HasPrefix(picture, []byte("P5\n")) {
		_, err = fmt.Fscanf(bytes.NewReader(picture), "P5\n%d %d", &width, &height)
		return width, height, err
	}
	config, _, err := image.DecodeConfig(bytes.NewReader(picture))
	return config.Width, config.Height, err
}

func (r *Reader) run(ctx context.Context, picture []byte) (string, error) {
	select {
	case turns <- struct{}{}:
		defer func() { <-turns }()
	case <-ctx.Done():
		return "", ctx.Err()
	}
	limited, cancel := context.WithTimeout(ctx, pageTime)
	defer cancel()
	arguments := []string{"stdin", "stdout", "-l", strings.Join(r.models, "+")}
	if r.turnsPages {
		arguments = append(arguments, "--psm", "1")
	}
	cmd := exec.CommandContext(limited, r.program, arguments...)
	cmd.Stdin, cmd.Env = bytes.NewReader(picture), append(os.Environ(), "OMP_THREAD_LIMIT=1")
	var stderr strings.Builder
	cmd.Stderr = &stderr
	text, err := cmd.Output()
	switch {
	case ctx.Err() != nil:
		return "", ctx.Err()
	case limited.Err() != nil:
		return "", fmt.Errorf("%w: over the time limit of %s", ErrPicture, pageTime)
	case err != nil:
		return "", fmt.Errorf("%w: tesseract: %w: %.200s", ErrPicture, err, strings.Join(strings.Fields(stderr.String()), " "))
	}
	return string(text), nil
}
