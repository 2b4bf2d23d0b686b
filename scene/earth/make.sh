#!/bin/sh
# Makes the maps in this folder from a folder of their sources, which CREDITS.md lists. It needs GDAL, ImageMagick, zstd,
# zip and 8 GB of memory.
set -eu
sources=$(realpath "${1:?usage: make.sh SOURCES}")
cd "$(dirname "$0")"
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT
export GDAL_CACHEMAX=2500

# share NAME LAYER... draws the share of each pixel that Natural Earth's layers cover, from 4×4 samples.
share() {
	name=$1
	shift
	gdal_create -q -outsize 65536 32768 -a_srs EPSG:4326 -a_ullr -180 90 180 -90 -co SPARSE_OK=YES "$work/$name.tif"
	for layer; do
		# Natural Earth has a made-up island at 0°, 0°.
		gdal_rasterize -q -burn 255 -where "featurecla IS NULL OR featurecla <> 'Null island'" "$sources/ne_10m_$layer.shp" "$work/$name.tif"
	done
	gdal_translate -q -r average -outsize 16384 8192 "$work/$name.tif" "$work/$name.png"
	rm "$work/$name.tif"
}
share land land antarctic_ice_shelves_polys
share lakes lakes
gdal_translate -q -ot UInt16 -a_nodata none -scale 0 8191.875 0 65535 "$sources/etopo5.cdf" "$work/etopo5.png"
for picture in earth-day-16384 earth-night-8192 bmng earth clouds; do
	gdal_translate -q -co ZLEVEL=1 "$sources/$picture.jpg" "$work/$picture.png"
done

go run ./retouch "$work" "$work/out"

# Half the chroma would decode sooner, but turns small islands blue.
find "$work/out" -name '0-*.png' | xargs mogrify -format jpg -strip -quality 80 -sampling-factor 1x1
find "$work/out" -name '[1-9]*.png' | xargs mogrify -format jpg -strip -quality 85 -sampling-factor 1x1
find "$work/out" -name '*.png' -delete
# zstd unpacks detail three times as fast as the zip's own method does, and long runs a third as fast.
find "$work/out" -name '*.pnm' | xargs zstd -q -19 --zstd=minMatch=6 --no-check
find "$work/out" -name '*.zst' -size -9k -delete
find "$work/out" -name '*.zst' | sed 's/.zst$//' | xargs rm

for name in day night clouds water height; do (
	to=$PWD/$name.zip
	cd "$work/out/$name"
	find . -type f | sed 's/^..//' | LC_ALL=C sort >../list
	xargs touch -d 2000-01-01T00:00Z <../list
	rm -f "$to"
	TZ=UTC zip -q -X -8 -n .jpg:.zst "$to" -@ <../list
) done
