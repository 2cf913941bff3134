import sharp from 'sharp';
import type { Plugin } from 'vite';
import { VitePWA } from 'vite-plugin-pwa';
import { filesNeededBy } from './needed-files.ts';

const ICON_SIZES_PX = [192, 512];

/** The entry, which holds the login page, and the layout. Every other page is cached when first visited. */
const SHELL_CHUNKS = ['index', 'Workspace'];

/** The manifest, its icons drawn from the logo, and the service worker. */
export function installableApp(logoFile: string): Plugin[] {
  const shellFiles = new Set(['index.html', 'favicon.svg']);
  const shell: Plugin = {
    name: 'app-shell',
    apply: 'build',
    async generateBundle() {
      for (const size of ICON_SIZES_PX) {
        const source = await sharp(logoFile, { density: 1200 }).resize(size).png({ palette: true }).toBuffer();
        this.emitFile({ type: 'asset', fileName: `icon-${size}.png`, source });
      }
    },
    writeBundle(_, bundle) {
      for (const file of filesNeededBy(bundle, SHELL_CHUNKS)) shellFiles.add(file);
    },
  };

  const worker = VitePWA({
    injectRegister: false,
    includeManifestIcons: false,
    manifest: {
      name: '个人充电桩管理平台',
      short_name: 'Homepile',
      description: '个人充电桩的运营后台',
      lang: 'zh-CN',
      theme_color: '#0c7a4d',
      background_color: '#ffffff',
      icons: ICON_SIZES_PX.map((size) => ({ src: `icon-${size}.png`, sizes: `${size}x${size}`, type: 'image/png' })),
    },
    workbox: {
      globPatterns: ['**/*.{js,css,html,svg}'],
      manifestTransforms: [(entries) => ({ manifest: entries.filter(({ url }) => shellFiles.has(url)) })],
      inlineWorkboxRuntime: true,
      skipWaiting: true,
      clientsClaim: true,
      // The page itself comes from the network whenever there is one, so F5 always brings the newest version.
      navigateFallback: null,
      directoryIndex: null,
      runtimeCaching: [
        {
          urlPattern: ({ request, url }) => request.mode === 'navigate' && /(?<!\/app)\/$/.test(url.pathname),
          handler: 'NetworkOnly',
          options: { precacheFallback: { fallbackURL: 'index.html' } },
        },
        {
          urlPattern: /\/static\/[^/]+\.(js|css|svg)$/,
          handler: 'CacheFirst',
          options: { cacheName: 'pages', expiration: { maxEntries: 600 } },
        },
        { urlPattern: /\/(config|first-paint)\.js$/, handler: 'NetworkFirst', options: { cacheName: 'settings' } },
      ],
    },
  });
  return [shell, ...worker];
}
