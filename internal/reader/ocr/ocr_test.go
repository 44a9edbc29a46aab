package ocr

import (
	"bytes"
	"errors"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/actalib/acta/extract/engine/testfiles"
	"github.com/actalib/acta/internal/testenv"
)

func TestFindsTheLanguage(t *testing.T) {
	testenv.Program(t, "tesseract")
	reader, err := New(t.Context(), "")
	if err != nil {
		t.Fatal(err)
	}
	lines := []string{"Администрация городского поселения утвердила новый", "порядок предоставления муниципальных услуг."}
	if text, err := reader.Read(t.Context(), testfiles.PNG(lines...)); err != nil || !strings.EqualFold(text, strings.Join(lines, " ")) || len(reader.models) != 1 {
		t.Errorf("got %q, %v with %v", text, err, reader.models)
	}

	picture := filepath.Join(t.TempDir(), "private.png")
	if err := os.WriteFile(picture, testfiles.PNG("private"), 0o600); err != nil {
		t.Fatal(err)
	}
	if text, err := reader.Read(t.Context(), []byte(picture+"\n")); !errors.Is(err, ErrPicture) {
		t.Errorf("a file's name was read as %q, %v", text, err)
	}
}

func TestSaysHowToInstall(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	if _, err := New(t.Context(), "zh"); !errors.Is(err, ErrNotInstalled) || !strings.Contains(err.Error(), "apt install") {
		t.Errorf("got %v", err)
	}
}

func TestChineseLinesAreJoinedWithoutSpaces(t *testing.T) {
	got := paragraphs("通 知\n\n各 单 位 应 当 在 收 到 本 通 知 之 日 起 三 十\n\n日 内 报 送 。\n特 此 通 知 。\n")
	if want := "通知\n各单位应当在收到本通知之日起三十日内报送。\n特此通知。"; got != want {
		t.Errorf("got %q", got)
	}
}

func TestTurnsAPageThatIsUpsideDown(t *testing.T) {
	testenv.Program(t, "tesseract")
	reader, err := New(t.Context(), "en")
	if err != nil {
		t.Fatal(err)
	}
	const line = "The council has resolved to open the new library in the old market."
	decoded, err := png.Decode(bytes.NewReader(testfiles.PNG(line, line, line, line)))
	if err != nil {
		t.Fatal(err)
	}
	slices.Reverse(decoded.(*image.Gray).Pix)
	var turned bytes.Buffer
	if err := png.Encode(&turned, decoded); err != nil {
		t.Fatal(err)
	}
	text, err := reader.Read(t.Context(), turned.Bytes())
	if err != nil || !strings.Contains(text, line) {
		t.Errorf("got %q, %v", text, err)
	}
}
