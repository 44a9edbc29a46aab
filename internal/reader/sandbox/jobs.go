package sandbox

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/actalib/acta/extract/files"
	"github.com/actalib/acta/internal/script"
)

var (
	filePool   = newPool("files", 2*time.Minute, 2<<30)
	scriptPool = newPool("scripts", 10*time.Second, 512<<20)
)

// job is what a parent sends first: a file or a page.
type job struct {
	File *fileJob
	Page *script.Page
}

type fileJob struct {
	// data follows the job in the pipe as Size plain bytes, since gob would copy it twice.
	data                  []byte
	Size                  int
	ContentType, CacheDir string
	Recognize             bool
}

// report is what a child sends: a question, or the job's result.
type report struct {
	Question []byte
	Content  *files.Content
	Outcome  *script.Outcome
	Fault    *fault
	// Bloated asks the parent not to use this child again.
	Bloated bool
}

// answer is the parent's reply to a question.
type answer struct {
	Text  string
	Fault *fault
}

// fault is an error that keeps its identity on the way through a pipe.
type fault struct {
	Message string
	// Cause indexes causes, or is -1.
	Cause int
}

var causes = []error{files.ErrUnsupported, files.ErrCut, files.ErrCorrupt, files.ErrPassword, files.ErrCharset, files.ErrLimit, files.ErrEnough}

func faultOf(err error) *fault {
	if err == nil {
		return nil
	}
	return &fault{err.Error(), slices.IndexFunc(causes, func(cause error) bool { return errors.Is(err, cause) })}
}

func (f *fault) Error() string { return f.Message }

func (f *fault) Is(target error) bool { return f.Cause >= 0 && causes[f.Cause] == target }

func (f *fault) orNil() error {
	if f == nil {
		return nil
	}
	return f
}

func (j job) do(ask func([]byte) answer) report {
	question := func(subject []byte) (string, error) {
		if len(subject) == 0 {
			return "", nil
		}
		reply := ask(subject)
		return reply.Text, reply.Fault.orNil()
	}
	if j.Page != nil {
		outcome, err := script.Run(*j.Page, func(address string) (string, error) { return question([]byte(address)) })
		return report{Outcome: outcome, Fault: faultOf(err)}
	}
	options := files.Options{ContentType: j.File.ContentType, CacheDir: j.File.CacheDir}
	if j.File.Recognize {
		options.Recognize = question
	}
	content, err := files.Read(j.File.data, options)
	return report{Content: content, Fault: faultOf(err)}
}

// ReadFile is files.Read in a child process. Options.Recognize runs in the caller's.
func ReadFile(ctx context.Context, data []byte, options files.Options) (*files.Content, error) {
	if cache, err := os.UserCacheDir(); err == nil && options.CacheDir == "" {
		options.CacheDir = filepath.Join(cache, "acta")
	}
	work := job{File: &fileJob{data, len(data), options.ContentType, options.CacheDir, options.Recognize != nil}}
	result, err := filePool.run(ctx, work, func(picture []byte) answer {
		text, err := options.Recognize(picture)
		return answer{text, faultOf(err)}
	})
	if err != nil {
		return nil, err
	}
	return result.Content, result.Fault.orNil()
}

// RunScripts is script.Run in a child process. The loader runs in the caller's.
func RunScripts(ctx context.Context, page script.Page, load script.Loader) (*script.Outcome, error) {
	result, err := scriptPool.run(ctx, job{Page: &page}, func(address []byte) answer {
		source, err := load(string(address))
		return answer{source, faultOf(err)}
	})
	if err != nil {
		return nil, err
	}
	return result.Outcome, result.Fault.orNil()
}
