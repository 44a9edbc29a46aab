package files

import (
	"math"
	"path"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/actalib/acta/extract/files/internal/layout"
)

// readOFD reads China's fixed-layout format, GB/T 33190.
func readOFD(s *source) error {
	roots, err := s.values("OFD.xml", "DocRoot", "")
	if err != nil {
		return err
	}
	if len(roots) == 0 {
		return corrupt("it names no document")
	}
	var pages []layout.Page
	for _, root := range roots {
		root = resolve("", root)
		contents, err := s.values(root, "Page", "BaseLoc")
		if err != nil {
			return err
		}
		pictures := ofdPictures(s, root)
		for _, content := range contents {
			page, err := ofdPage(s, resolve(root, content), pictures)
			if err != nil {
				return err
			}
			pages = append(pages, page)
		}
	}
	layout.Paragraphs(pages, s.pagedParagraph)
	return nil
}

// ofdPictures returns the part that holds each picture, by resource id.
func ofdPictures(s *source, root string) map[string]string {
	pictures := map[string]string{}
	for _, list := range []string{"DocumentRes", "PublicRes"} {
		parts, _ := s.values(root, list, "") // the caller has read root without error
		for _, part := range parts {
			part, folder := resolve(root, part), ""
			// The text is worth having even when the list of pictures is damaged.
			_ = s.walk(part, visitor{
				open: func(e *element) {
					if e.name == "Res" {
						folder = e.attr("BaseLoc")
					}
				},
				text: func(in *element, text []byte) {
					if name := strings.TrimSpace(string(text)); in.name == "MediaFile" {
						if !path.IsAbs(name) {
							name = path.Join(folder, name)
						}
						pictures[in.parent.attr("ID")] = resolve(part, name)
					}
				},
			})
		}
	}
	return pictures
}

func ofdPage(s *source, part string, pictures map[string]string) (layout.Page, error) {
	var (
		runs  []layout.Line
		scans []string
		x, y  float64
	)
	err := s.walk(part, visitor{
		open: func(e *element) {
			const minScanWidth = 100 // millimetres
			if e.name == "ImageObject" && numbers(e.attr("Boundary"), 4)[2] > minScanWidth {
				scans = append(scans, pictures[e.attr("ResourceID")])
			}
		},
		text: func(in *element, text []byte) {
			if in.name != "TextCode" {
				return
			}
			if in.attr("X") != "" {
				x = in.number("X")
			}
			if in.attr("Y") != "" {
				y = in.number("Y")
			}
			object := in.parent
			box, size := numbers(object.attr("Boundary"), 4), object.number("Size")
			width := layout.Ems(string(text)) * size
			if last, n := utf8.DecodeLastRune(text); in.attr("DeltaX") != "" {
				width = advance(in.attr("DeltaX"), utf8.RuneCount(text[:len(text)-n])) + layout.Ems(string(last))*size
			}
			place := identity.after(object.attr("CTM"))
			place[4], place[5] = place[4]+box[0], place[5]+box[1]
			runs = append(runs, place.run(string(text), x, y, width, size))
		},
	})
	if err != nil {
		return layout.Page{}, err
	}
	return s.fixedPage(runs, scans)
}

// advance sums the first count steps of a list in which "g 3 5" means 5 5 5.
func advance(list string, count int) (sum float64) {
	steps := strings.Fields(list)
	for i := 0; i < len(steps) && count > 0; i++ {
		times := 1
		if steps[i] == "g" && i+2 < len(steps) {
			times, _ = strconv.Atoi(steps[i+1])
			i += 2
		}
		step, _ := strconv.ParseFloat(steps[i], 64)
		sum, count = sum+step*float64(min(times, count)), count-times
	}
	return sum
}

// fixedPage makes a page of placed runs of text, or of its pictures if it has next to none.
func (s *source) fixedPage(runs []layout.Line, pictures []string) (layout.Page, error) {
	page := layout.Page{Lines: layout.Merge(runs)}
	if page.Length() >= minPageText {
		return page, nil
	}
	var err error
	page.Scanned, err = s.scanParts(pictures)
	return page, err
}

// numbers parses a list and pads it with zeros to the given length.
func numbers(list string, length int) []float64 {
	values := make([]float64, length)
	for i, field := range strings.Fields(strings.ReplaceAll(list, ",", " ")) {
		if i < length {
			values[i], _ = strconv.ParseFloat(field, 64)
		}
	}
	return values
}

// matrix is an affine transformation.
type matrix [6]float64

var identity = matrix{1, 0, 0, 1, 0, 0}

// after returns the transformation that applies the listed one and then m.
func (m matrix) after(list string) matrix {
	n := numbers(list, 6)
	if n[0]*n[3] == n[1]*n[2] {
		return m
	}
	return matrix{
		n[0]*m[0] + n[1]*m[2], n[0]*m[1] + n[1]*m[3], n[2]*m[0] + n[3]*m[2], n[2]*m[1] + n[3]*m[3],
		n[4]*m[0] + n[5]*m[2] + m[4], n[4]*m[1] + n[5]*m[3] + m[5],
	}
}

// run places text whose baseline starts at x, y.
func (m matrix) run(text string, x, y, width, size float64) layout.Line {
	left, base := x*m[0]+y*m[2]+m[4], x*m[1]+y*m[3]+m[5]
	return layout.Line{
		Text: text, Left: left, Right: left + width*math.Hypot(m[0], m[1]),
		Top: base - size*math.Hypot(m[2], m[3]), Bottom: base,
	}
}
