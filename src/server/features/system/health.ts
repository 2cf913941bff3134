import type { App } from '../../kernel/app';
import { Refusal } from '../../kernel/refusal';
import { VERSION } from '../../platform/package-files';

const TROUBLES = {
  unreachable: { zh: '数据库不可用', en: 'The database cannot be reached' },
  unwritable: {
    zh: '数据库无法写入：连接刚刚中断、数据库只读或磁盘已满。原因见服务器日志',
    en: "The database cannot be written to: its connection broke, it is read-only, or its disk may be full. The server's log has the cause",
  },
  stalled: { zh: '数据库写入迟迟没有完成', en: 'Writes to the database are not completing' },
};

/** The server's version while the store works, and 503 otherwise. */
export async function checkHealth({ health }: Pick<App, 'health'>): Promise<{ version: string }> {
  const state = await health();
  if (state !== 'well') throw new Refusal(503, 'storeDown', TROUBLES[state]);
  return { version: VERSION };
}
