import { say } from './text';

const CHUNK_TIMEOUT_MS = 120_000;

const REASONS = {
  missing: { zh: '页面文件不存在', en: "The page's file is missing" },
  timeout: { zh: '页面加载超时', en: 'The page took too long to load' },
  error: { zh: '页面加载失败，请检查网络', en: 'The page could not be loaded. Check the network' },
};

class ChunkLoadError extends Error {
  override name = 'ChunkLoadError';
  readonly type: keyof typeof REASONS;
  /** Set when it was a style sheet that failed. */
  readonly code?: 'CSS_CHUNK_LOAD_FAILED';

  constructor(type: keyof typeof REASONS, cause?: Error) {
    const code = cause?.message.includes('preload CSS') ? 'CSS_CHUNK_LOAD_FAILED' : undefined;
    super(`${say(REASONS[type])} (${code ?? 'ChunkLoadError'}: ${type})`, { cause });
    this.type = type;
    this.code = code;
  }
}

export function isChunkFailure(error: Error): boolean {
  return (
    error instanceof ChunkLoadError ||
    /dynamically imported module|module script failed|preload CSS/i.test(error.message)
  );
}

/**
 * A browser does not say why a file failed to load.
 * A second request tells a file that an upgrade removed from a network fault.
 */
async function explain(error: Error): Promise<Error> {
  if (!isChunkFailure(error)) return error;
  const address = /https?:\/\/\S+/.exec(error.message)?.[0];
  const reply = address && (await fetch(address, { method: 'HEAD', cache: 'no-store' }).catch(() => undefined));
  return new ChunkLoadError(reply && reply.status === 404 ? 'missing' : 'error', error);
}

/** Runs an `import()`, turning a failure to fetch it into a `ChunkLoadError`. */
export function loadChunk<Module>(load: () => Promise<Module>): Promise<Module> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new ChunkLoadError('timeout')), CHUNK_TIMEOUT_MS);
    load()
      .then(resolve, async (error: Error) => reject(await explain(error)))
      .finally(() => clearTimeout(timer));
  });
}
