/** The build without subtitles and DRM ships no types of its own. */
declare module 'hls.js/light' {
  export { default } from 'hls.js';
}
