package app

import (
	"context"

	"github.com/actalib/acta/internal/fetch/browser"
	"github.com/actalib/acta/internal/linked/virtuoso"
	"github.com/actalib/acta/internal/reader/ocr"
)

// Program is an optional program, with what was found of it or why nothing was.
type Program struct {
	Name, Found string
	Err         error
}

// FindPrograms looks for each optional program, and tries it.
func FindPrograms(ctx context.Context) []Program {
	chromium, chromiumErr := browser.Try()
	tesseract, tesseractErr := ocr.Program(ctx)
	server, serverErr := virtuoso.Try(ctx)
	return []Program{{"Chromium", chromium, chromiumErr}, {"Tesseract", tesseract, tesseractErr}, {"Virtuoso", server, serverErr}}
}

// CanReadScans reports whether OCR is installed.
func CanReadScans() bool { return ocr.Installed() }

// HowToInstallOCR tells the user what to do when it is not.
const HowToInstallOCR = ocr.HowToInstall
