package web

import (
	"context"
	"maps"
	"net/http"
	"slices"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"github.com/actalib/acta/internal/app"
)

type (
	sourceList struct {
		Sources []app.SourceStatus `json:"sources"`
	}
	newSourceParams struct{ Body app.NewSource }
	sourceParams    struct {
		Name string `path:"name"`
	}
	harvestParams struct {
		Name string `path:"name"`
		Full bool   `query:"full"`
	}
	editParams struct {
		Name string            `path:"name"`
		Body map[string]string `doc:"Keys of a source in acta.yaml, with values as 'acta source set' takes them; name renames it"`
	}
	removeParams struct {
		Name      string `path:"name"`
		Documents bool   `query:"documents" doc:"Delete its documents and their saved files too"`
	}
	removal struct {
		Withdrawn int `json:"withdrawn"`
	}
)

func (s *Server) addSourceAPI(api huma.API) {
	operation(api, http.MethodGet, "/sources", "listSources", "Get each source's health, last run and quality", func(ctx context.Context, _ *struct{}) (sourceList, error) {
		sources, err := s.lib.Statuses(ctx, "", 1)
		return sourceList{sources}, err
	})
	operation(api, http.MethodPost, "/sources", "addSource", "Add a source and start its harvest", func(ctx context.Context, in *newSourceParams) (app.SourceStatus, error) {
		return s.lib.AddSource(ctx, in.Body)
	})
	operation(api, http.MethodPost, "/sources/{name}/harvest", "harvest", "Start a harvest", func(ctx context.Context, in *harvestParams) (app.SourceStatus, error) {
		return s.lib.StartHarvest(ctx, in.Name, in.Full)
	})
	operation(api, http.MethodPatch, "/sources/{name}", "editSource", "Change or rename a source", func(ctx context.Context, in *editParams) (app.SourceDescription, error) {
		name, err := s.changeSource(ctx, in.Name, in.Body)
		if err != nil {
			return app.SourceDescription{}, err
		}
		return s.lib.DescribeSource(ctx, name)
	})
	for verb, paused := range map[string]bool{"pause": true, "resume": false} {
		operation(api, http.MethodPost, "/sources/{name}/"+verb, verb+"Source", "Pause or resume a source's harvests", func(ctx context.Context, in *sourceParams) (app.SourceDescription, error) {
			if err := s.lib.PauseSource(ctx, in.Name, paused); err != nil {
				return app.SourceDescription{}, err
			}
			return s.lib.DescribeSource(ctx, in.Name)
		})
	}
	operation(api, http.MethodDelete, "/sources/{name}", "removeSource", "Remove a source", func(ctx context.Context, in *removeParams) (removal, error) {
		withdrawn, err := s.lib.RemoveSource(context.WithoutCancel(ctx), in.Name, in.Documents)
		return removal{withdrawn}, err
	})
}

// changeSource sets a source's keys and then its name, and returns the name that it has now.
func (s *Server) changeSource(ctx context.Context, name string, values map[string]string) (string, error) {
	if err := s.lib.EditSource(ctx, name, settingsIn(values)); err != nil {
		return name, err
	}
	newName, isRenamed := values["name"]
	if !isRenamed {
		return name, nil
	}
	// A large source takes longer than a request may.
	if err := s.lib.RenameSource(context.WithoutCancel(ctx), name, newName); err != nil {
		return name, err
	}
	return strings.TrimSpace(newName), nil
}

// settingsIn returns the values that are settings, which a source's name is not.
func settingsIn(values map[string]string) []app.Setting {
	var settings []app.Setting
	for _, key := range slices.Sorted(maps.Keys(values)) {
		if key != "name" {
			settings = append(settings, app.Setting{Key: key, Value: values[key]})
		}
	}
	return settings
}
