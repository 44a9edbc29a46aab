// Package config reads acta.yaml.
package config

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"
	_ "time/tzdata" // time zones work on machines that have no database of them

	"github.com/actalib/acta/internal/setting"
	"github.com/actalib/acta/internal/source"

	"github.com/goccy/go-yaml"

	"github.com/actalib/acta/internal/formats/yamlfile"
	"github.com/actalib/acta/internal/weburl"
)

// DefaultFile is read when it exists and no other is named.
const DefaultFile = "acta.yaml"

// Config is the content of acta.yaml. The zero value holds the defaults.
type Config struct {
	// Library is a folder or a postgres:// URL.
	Library  string `yaml:"library"`
	Timezone string `yaml:"timezone"`
	// Schedule is the cron expression of the sources that have none of their own.
	Schedule string `yaml:"schedule"`
	// Register is a Turtle, CSV or XLSX file, or a SPARQL endpoint's URL.
	Register string `yaml:"register"`
	// Triplestore is "auto", "none" or a store's URL.
	Triplestore string  `yaml:"triplestore"`
	Linked      Linked  `yaml:"linked"`
	Catalog     Catalog `yaml:"catalog"`

	CACertificates setting.List `yaml:"ca_certificates"`
	// AllowPrivate lists the "host:port" pairs of private addresses that any source may reach.
	AllowPrivate setting.List     `yaml:"allow_private"`
	Timeout      setting.Duration `yaml:"timeout"`
	MaxBodyMiB   int64            `yaml:"max_body_mib"`
	// Retention is the age at which raw responses that no version rests on are pruned; zero keeps all.
	Retention setting.Age `yaml:"retention"`

	// Attributes maps an attribute's key to further names for it.
	Attributes       map[string][]string `yaml:"attributes"`
	SummarySentences int                 `yaml:"summary_sentences"`

	// Index is the URL of an index in OpenSearch; by default the index is embedded.
	Index string `yaml:"index"`
	// Synonyms is a file that adds to the bundled synonyms.
	Synonyms string `yaml:"synonyms"`

	// PublicURL is the address at which others reach 'acta serve'.
	PublicURL string `yaml:"public_url"`
	// Private makes reading the web library need a login too.
	Private bool `yaml:"private"`
	// Webhooks are told of new and changed documents, and of broken sources.
	Webhooks []Webhook `yaml:"webhooks"`
	Mail     Mail      `yaml:"mail"`

	Sources []source.Source `yaml:"sources"`
}

// Webhook is an address to post news to.
type Webhook struct {
	URL string `yaml:"url"`
	// Query, Region and Source narrow the documents reported, as in a search.
	Query  string       `yaml:"query"`
	Region setting.List `yaml:"region"`
	Source setting.List `yaml:"source"`
}

// Load reads a configuration file; with an empty path, DefaultFile if it exists.
// Relative paths in it start from its folder.
func Load(path string) (*Config, error) {
	if path == "" {
		if _, err := os.Stat(DefaultFile); errors.Is(err, os.ErrNotExist) {
			return &Config{}, nil
		}
		path = DefaultFile
	}
	text, err := yamlfile.Read(path)
	if err != nil {
		return nil, fmt.Errorf("read the configuration: %w", err)
	}
	if err := yamlfile.Check(path, text); err != nil {
		return nil, err
	}
	var c Config
	if err := yaml.UnmarshalWithOptions([]byte(text), &c, yaml.Strict()); err != nil {
		return nil, yamlfile.Locate(path, text, err)
	}
	if err := c.normalize(filepath.Dir(path)); err != nil {
		return nil, setting.Locate(path, text, err)
	}
	return &c, nil
}

// Location returns the configured time zone, or the machine's.
func (c *Config) Location() *time.Location {
	if location, err := time.LoadLocation(c.Timezone); err == nil && c.Timezone != "" {
		return location
	}
	return time.Local
}

// normalize checks every setting and anchors paths at dir.
func (c *Config) normalize(dir string) error {
	if _, err := time.LoadLocation(c.Timezone); err != nil {
		return setting.Faultf("timezone", "unknown time zone %q; use a name such as Asia/Shanghai or Europe/Madrid", c.Timezone)
	}
	if err := setting.CheckSchedule(c.Schedule); err != nil {
		return err
	}
	if c.MaxBodyMiB < 0 || c.MaxBodyMiB > 900 {
		return setting.Faultf("max_body_mib", "must be between 1 and 900")
	}
	if c.SummarySentences < 0 {
		return setting.Faultf("summary_sentences", "must be 1 or more")
	}
	if _, err := weburl.Canonical(c.PublicURL); err != nil && c.PublicURL != "" {
		return setting.Faultf("public_url", "%v", err)
	}
	c.PublicURL = strings.TrimRight(c.PublicURL, "/")
	for i, hook := range c.Webhooks {
		if _, err := weburl.Canonical(hook.URL); err != nil {
			return setting.Faultf(fmt.Sprintf("webhooks[%d].url", i), "must start with http:// or https://")
		}
	}
	if err := c.Mail.check(); err != nil {
		return setting.Within("mail", err)
	}
	if _, err := NormalizeTriplestore(c.Triplestore); err != nil {
		return err
	}
	if err := c.Linked.normalize(dir); err != nil {
		return setting.Within("linked", err)
	}
	if err := c.Catalog.normalize(); err != nil {
		return setting.Within("catalog", err)
	}
	c.Library, c.Register = anchor(dir, c.Library), anchor(dir, c.Register)
	c.Synonyms = anchor(dir, c.Synonyms)
	for i, file := range c.CACertificates {
		c.CACertificates[i] = anchor(dir, file)
	}
	names := map[string]bool{}
	for i := range c.Sources {
		src := &c.Sources[i]
		src.Rules = anchor(dir, src.Rules)
		err := cmp.Or(src.Normalize(), src.LoadRules())
		if err == nil && names[src.Name] {
			err = setting.Faultf("name", "two sources are called %q; give each its own name", src.Name)
		}
		if err != nil {
			return setting.Within(fmt.Sprintf("sources[%d]", i), err)
		}
		names[src.Name] = true
	}
	return nil
}

func anchor(dir, path string) string {
	if path == "" || filepath.IsAbs(path) || strings.Contains(path, "://") {
		return path
	}
	return filepath.Join(dir, path)
}
