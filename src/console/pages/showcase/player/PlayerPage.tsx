import Artplayer from 'artplayer';
import Hls from 'hls.js/light';
import { type ReactNode, useEffect, useRef } from 'react';
import { Columns } from '../../../kit/display/Page';
import { useTab } from '../../../kit/tab';
import { currentLanguage } from '../../../kit/text';
import { Specimen } from '../parts/Specimen';
import { useText } from './text';

Artplayer.LOG_VERSION = false;
// The player's right-click menu links to another host.
Artplayer.CONTEXTMENU = false;

function playStream(video: HTMLVideoElement, url: string, player: Artplayer): void {
  if (Hls.isSupported()) {
    const hls = new Hls();
    hls.loadSource(url);
    hls.attachMedia(video);
    player.on('destroy', () => hls.destroy());
  } else if (video.canPlayType('application/vnd.apple.mpegurl')) {
    video.src = url;
  } else {
    player.notice.show = useText.now('unsupported');
  }
}

function createPlayer(container: HTMLDivElement, url: string): Artplayer {
  return new Artplayer({
    container,
    url,
    customType: { m3u8: playStream },
    lang: currentLanguage() === 'zh' ? 'zh-cn' : 'en',
    theme: 'var(--ant-color-primary)',
    ...{ setting: true, playbackRate: true, fullscreen: true, playsInline: true },
  });
}

/** Pauses when its tab is hidden, and is destroyed only when the tab closes, so that it keeps its place. */
function Player({ url }: { url: string }): ReactNode {
  const { onClosed } = useTab();
  const box = useRef<HTMLDivElement>(null);
  const made = useRef<Artplayer>(undefined);

  useEffect(() => {
    if (!box.current) return;
    const player = made.current ?? createPlayer(box.current, url);
    if (!made.current) onClosed(() => player.destroy());
    made.current = player;
    return () => player.video.pause();
  }, [url, onClosed]);

  return <div ref={box} style={{ aspectRatio: '16 / 9', overflow: 'hidden', borderRadius: 8, isolation: 'isolate' }} />;
}

export default function PlayerPage(): ReactNode {
  const t = useText();
  return (
    <Columns>
      <Specimen title={t('file')} hint={t('fileHint')}>
        <Player url="showcase/clip.webm" />
      </Specimen>
      <Specimen title={t('stream')} hint={t('streamHint')}>
        <Player url="showcase/stream.m3u8" />
      </Specimen>
    </Columns>
  );
}
