#!/bin/sh
# Draws the player's two clips, a battery that fills in 12 seconds. Needs ffmpeg with libvpx and a sans-serif font.
# VP9, because Chromium builds without H.264 play it too.
set -eu
cd "$(dirname "$0")/../../../public/showcase"

# Arguments: the background, the colour of the charge, the caption, then ffmpeg's output options.
clip() {
  scene="color=$1:s=640x360:r=24:d=12[back];color=$2:s=300x110:r=24:d=12[charge];
    [back][charge]overlay=x='-130+25*t':y=100,
    drawbox=0:0:170:360:$1:fill,drawbox=158:88:324:134:white:6,drawbox=482:130:14:50:white:fill,
    drawtext=text='%{eif\:min(100,t*8.5)\:d} / 100':fontsize=40:fontcolor=white:x=(w-tw)/2:y=246,
    drawtext=text='$3':fontsize=20:fontcolor=white@0.7:x=(w-tw)/2:y=40"
  shift 3
  ffmpeg -v error -y -filter_complex "$scene" -c:v libvpx-vp9 -pix_fmt yuv420p -crf 40 -b:v 0 -g 96 -cpu-used 4 "$@"
}

clip 0x0b2e24 0x2fd08a 'Homepile AC 7 kW' clip.webm
clip 0x101f42 0x4c9aff 'Homepile AC 11 kW' \
  -f hls -hls_time 4 -hls_playlist_type vod -hls_segment_type fmp4 -hls_fmp4_init_filename stream-init.mp4 \
  -hls_segment_filename 'stream-%d.m4s' stream.m3u8
