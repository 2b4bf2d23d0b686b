package main

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/terrella/terrella/internal/address"
	"github.com/terrella/terrella/internal/field"
	"github.com/terrella/terrella/internal/folder"
	"github.com/terrella/terrella/internal/gdal"
)

type fileInfo struct {
	Fields []*field.Field `json:"fields,omitempty"`
	Layers []string       `json:"layers,omitempty"`
}

func (c *infoCommand) printFile(ctx context.Context, stdout *results) error {
	info, err := describeFile(ctx, c.File)
	if err != nil {
		return fmt.Errorf("%s: %w", address.Shown(c.File), err)
	} else if c.JSON {
		return stdout.json(info)
	}
	if info.Fields == nil {
		fmt.Fprintf(stdout, "Layers: %q\n", info.Layers)
		return nil
	}
	var axes []string
	for _, f := range info.Fields {
		for _, a := range f.Axes {
			if !slices.Contains(axes, a.String()) {
				axes = append(axes, a.String())
			}
		}
	}
	fmt.Fprintf(stdout, "Fields:\n%s\n", field.Table(info.Fields))
	for i, axis := range axes {
		if i == 0 {
			fmt.Fprintln(stdout, "Dimensions:")
		}
		fmt.Fprintf(stdout, "  %s\n", axis)
	}
	return nil
}

func describeFile(ctx context.Context, path string) (info fileInfo, err error) {
	if _, err := folder.Stat(nil, path); err != nil {
		return info, folder.Explain(path, err)
	}
	format := gdal.FormatOf(nil, path)
	if format == 0 || format == gdal.Shapefile {
		return info, errors.New("has no fields or layers to list; info is for NetCDF, GRIB, HDF, TIFF, GeoPackage, KML, GPX and ZIP files")
	} else if format.HasFeatures() {
		file, err := gdal.Open(nil, path, format)
		if err != nil {
			return info, err
		}
		defer file.Close()
		info.Layers, err = file.Layers(ctx)
		return info, err
	}
	file, err := field.Open(ctx, nil, path, format)
	if err != nil {
		return info, err
	}
	defer file.Close()
	for _, f := range file.Fields {
		for _, a := range f.Axes {
			if err := a.Label(ctx); err != nil {
				return info, err
			}
		}
	}
	return fileInfo{Fields: file.Fields}, nil
}
