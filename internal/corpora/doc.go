// Package corpora holds the tests that score extract and lang on the public corpora.
package corpora
