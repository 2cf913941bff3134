import { once } from 'node:events';
import { open } from 'node:fs/promises';
import type { AddressInfo, Server as TcpServer } from 'node:net';
import type { FastifyInstance } from 'fastify';
import { accountAuthenticator } from './features/accounts/authenticator';
import type { Fleet } from './features/connections/fleet';
import { startFleet } from './features/connections/fleet';
import { findStoredFile } from './features/files/queries';
import { imageDownloads } from './features/firmware/downloads';
import { createImportQueue, type ImportQueue } from './features/imports/queue';
import { customerOf } from './features/owner-app/sessions';
import { callerAddresses } from './http/caller-address';
import { withExports } from './http/exports';
import { closeHttpServer, createHttpServer } from './http/server';
import type { App } from './kernel/app';
import { changeRunner } from './kernel/change';
import { createHints } from './kernel/hints';
import { localUrl } from './platform/addresses';
import { standAlone } from './platform/cluster/cluster';
import { joinCluster } from './platform/cluster/postgres';
import { startCheckpoints } from './platform/db/checkpoints';
import { groupCommit } from './platform/db/group-commit';
import { connectToPostgres, lockDataDir, openDatabase, openReader, sqliteFileIn } from './platform/db/open';
import { healthOf } from './platform/monitoring/health';
import { createLog } from './platform/monitoring/log';
import { createMetrics } from './platform/monitoring/metrics';
import type { Settings } from './platform/settings';
import { StartupError } from './platform/startup-error';
import { startCertificateReloader } from './platform/tls';
import { serveOcpp } from './protocols/ocpp-j/server';
import { ocpp16 } from './protocols/ocpp16/dialect';
import { ocpp201 } from './protocols/ocpp201/dialect';
import { createYkcServer } from './protocols/ykc/server';
import { COMMAND_KINDS } from './wiring/command-kinds';
import { prepareStore } from './wiring/first-start';
import { startJobs } from './wiring/jobs';
import { LISTENERS } from './wiring/listeners';
import { apiRoutes } from './wiring/routes';
import { TOPICS } from './wiring/topics';

/** The kernel's default of 511 waiting connections is too few for a fleet that reconnects at once. */
const LISTEN_BACKLOG = 16_384;

export interface Server {
  app: App;
  importQueue: ImportQueue;
  fleet: Fleet;
  /** Set on a first start when no password was given. It cannot be read again. */
  adminPassword: string | undefined;
  /** Starts answering, and returns the address at which this machine reaches the console. */
  listen(): Promise<string>;
  /** Stops answering, stores what is waiting, and lets go of the store. */
  close(): Promise<void>;
}

/** The one place that wires the parts together. */
export async function createServer(settings: Settings): Promise<Server> {
  const log = createLog(settings);
  /** Undone in reverse. */
  const closers: (() => unknown)[] = [];
  async function close(): Promise<void> {
    for (let closer = closers.pop(); closer; closer = closers.pop()) {
      try {
        await closer();
      } catch (err) {
        // With the store down a last write fails, and the rest must still be closed.
        log.error({ err }, 'a part did not stop cleanly');
      }
    }
  }

  try {
    const { databaseUrl } = settings;
    if (!databaseUrl) closers.push(lockDataDir(settings.dataDir));
    const sqliteFile = databaseUrl ? undefined : await open(sqliteFileIn(settings.dataDir), 'a');
    closers.push(() => sqliteFile?.close());
    const db = await openDatabase(settings, log);
    const reader = openReader(settings, log);
    closers.push(
      () => db.destroy(),
      () => reader.destroy(),
    );
    const cluster = databaseUrl ? await joinCluster(databaseUrl, log) : standAlone();
    closers.push(cluster.leave);
    const adminPassword = await prepareStore(db, settings);

    // A connection of its own, so that no burst of requests keeps piles waiting for one, and its statements stay prepared.
    const writer = databaseUrl ? connectToPostgres(databaseUrl, log) : undefined;
    closers.push(() => writer?.destroy());
    const store = groupCommit(writer ?? db);
    const { commit, expectMore } = store;
    closers.push(store.drained);
    if (sqliteFile) closers.push(startCheckpoints({ db, reader, file: sqliteFile }, store, log).stop);
    const [hints, zone] = [createHints(cluster), settings.businessTimeZone];
    const change = changeRunner({
      commit,
      hints,
      zone,
      listeners: LISTENERS,
      topics: TOPICS,
      piles: { wake: (pileId) => fleet.wake(pileId), recheck: (pileIds) => fleet.recheck(pileIds) },
    });
    const core = { db, commit, change, log, hints, zone };
    const fleet: Fleet = await startFleet(core, cluster, COMMAND_KINDS);
    closers.push(fleet.stop);

    const dialects = [ocpp16, ocpp201];
    const ykcListener = ykcListenerOf(settings);
    const ykc = createYkcServer({ gate: fleet, log }, ykcListener?.allowed);
    const ykcPort = (): number | undefined => (ykc.server.address() as AddressInfo | null)?.port;
    const protocols = [...dialects.map(({ protocol }) => protocol), ...(ykcListener ? (['ykc'] as const) : [])];
    const health = healthOf(db, store);
    const metrics = createMetrics({ db, fleet, store, health });
    const importQueue = createImportQueue();
    const app: App = {
      ...core,
      reader,
      settings,
      connectedPiles: fleet.connectedCount,
      health,
      metrics,
      protocols,
      ykcPort,
    };

    const periodicJobs = cluster.lead(() => startJobs(app, cluster));
    closers.push(periodicJobs.stop);

    const http = await createHttpServer(
      app,
      withExports(apiRoutes(settings, importQueue)),
      { authenticator: accountAuthenticator(app), findCustomer: (token) => customerOf(app, token) },
      {
        upload: (id) => findStoredFile(db, id),
        firmware: imageDownloads(reader),
      },
    );
    // Node accepts one connection per turn of the event loop. With a commit in every turn, a fleet would trickle in.
    http.server.on('connection', expectMore);
    ykc.server.on('connection', expectMore);
    const closeOcpp = serveOcpp(http.server, {
      gate: fleet,
      dialects,
      log,
      compression: settings.ocppCompression,
      addressOf: callerAddresses(settings.trustProxy),
    });
    // Together, because the HTTP server stops listening at once but then waits for the sockets and the imports.
    closers.push(() => Promise.all([closeHttpServer(http), closeOcpp(), ykc.close(), importQueue.stop()]));
    closers.push(startCertificateReloader(log, http.server, settings).stop);

    return {
      app,
      importQueue,
      fleet,
      adminPassword,
      close,
      async listen() {
        if (ykcListener) await listenForYkc(ykc.server, ykcListener);
        return listen(http, settings);
      },
    };
  } catch (error) {
    await close();
    throw error;
  }
}

type YkcListener = { host: string; port: number; allowed?: string[] | undefined };

/** The demo's own YKC piles need a way in, but it must not open one to other machines by itself. */
function ykcListenerOf({ host, ykcPort, ykcAllow, demo }: Settings): YkcListener | undefined {
  if (ykcPort === undefined) return demo ? { host: '127.0.0.1', port: 0 } : undefined;
  return { host, port: ykcPort, allowed: ykcAllow && demo ? [...ykcAllow, '127.0.0.1'] : ykcAllow };
}

async function listenForYkc(server: TcpServer, { host, port }: YkcListener): Promise<void> {
  await once(server.listen({ host, port, backlog: LISTEN_BACKLOG }), 'listening').catch((error) => {
    throw new StartupError(`Cannot listen on HOST ${host}, YKC_PORT ${port}`, error);
  });
}

async function listen(http: FastifyInstance, { host, port, tlsCert }: Settings): Promise<string> {
  try {
    await http.listen({ host, port, backlog: LISTEN_BACKLOG });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EADDRINUSE')
      throw new StartupError(`Cannot listen on HOST ${host}, PORT ${port}`, error);
    throw new StartupError(`Port ${port} is in use: stop whatever uses it, or set another PORT`);
  }
  const url = localUrl(host, (http.server.address() as AddressInfo).port);
  return tlsCert ? url.replace('http', 'https') : url;
}
