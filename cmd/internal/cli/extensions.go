package cli

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"ampstat/cmd/internal/render"
)

// yamlFormat is what oracle files are written in. No --format offers it.
const yamlFormat render.Format = "yaml"

// extensions gives the format that the name of an output file implies.
var extensions = map[string]render.Format{
	".md": render.Markdown, ".markdown": render.Markdown, ".csv": render.CSV, ".tex": render.LaTeX,
	".json": render.JSON, ".jsonl": render.JSONL, ".ndjson": render.JSONL,
	".ledger": render.Ledger, ".html": render.HTML, ".htm": render.HTML,
	".svg": render.SVG, ".pdf": render.PDF, ".png": render.PNG, ".yaml": yamlFormat, ".yml": yamlFormat,
}

// These extensions name formats that no command writes.
var (
	otherText   = strings.Fields("tsv xml toml rst adoc rtf sarif ipynb eps ps typ")
	otherBinary = strings.Fields(`xlsx xls ods numbers docx doc odt pptx ppt parquet feather arrow
		sqlite db duckdb jpg jpeg gif webp bmp tif tiff zip tar tgz gz zst xz bz2 7z`)
)

// impliedFormat returns the format that the extension of a file names, or "".
func impliedFormat(file string) render.Format {
	ext := strings.ToLower(filepath.Ext(file))
	if name := strings.TrimPrefix(ext, "."); slices.Contains(otherText, name) || slices.Contains(otherBinary, name) {
		return render.Format(name)
	}
	return extensions[ext]
}

// settleFormat takes the format from the extension of -o, unless --format has chosen it.
// Even then, text doesn't go into a file that no editor would open.
func (s *sharedFlags) settleFormat(c *command, chosen bool) error {
	f := impliedFormat(s.out)
	isBinary := f == render.PDF || f == render.PNG || slices.Contains(otherBinary, string(f))
	switch {
	case f == "" || len(c.formats) == 0:
	case chosen && isBinary && f != s.format:
		return fmt.Errorf("-o %s implies %s, but --format is %s", s.out, f, s.format)
	case chosen:
	case slices.Contains(c.formats, f):
		s.format = f
	default:
		return fmt.Errorf("-o %s implies %s, but %s writes %s", s.out, f, c.name, either(c.formats))
	}
	return nil
}
