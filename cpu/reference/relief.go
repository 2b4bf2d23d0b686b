package reference

import "image"

func (sh *shader) reliefAt(pixel image.Point) surface { return sh.panelAt(sh.insideEdges(pixel)) }
