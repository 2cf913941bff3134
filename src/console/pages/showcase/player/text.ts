import { defineText } from '../../../kit/text';

export const useText = defineText('showcase-player', {
  zh: {
    file: '视频文件',
    fileHint: 'WebM 文件，可调倍速，可全屏。',
    stream: 'HLS 流',
    streamHint: '按播放列表分段加载。切到别的标签页时自动暂停。',
    unsupported: '这个浏览器不能播放 HLS',
  },
  en: {
    file: 'A video file',
    fileHint: 'A WebM file, with a choice of speed, and full screen.',
    stream: 'An HLS stream',
    streamHint: 'It loads piece by piece from a playlist. Both pause when you leave this tab.',
    unsupported: 'This browser cannot play HLS',
  },
});
