// Vite serves the console on port 9999, and hands the API and pile sockets on to a server that restarts on every edit.
import { createServer } from 'node:net';
import { setUp } from './setup.mjs';
import { main, run, SetupError, stopAll, tool } from './shell.mjs';

const CONSOLE_PORT = 9999;

/** Resolves to the port if it is free. Port 0 asks for any. */
function tryPort(wanted) {
  return new Promise((resolve) => {
    const server = createServer().on('error', () => resolve(undefined));
    server.listen(wanted, '127.0.0.1', () => {
      const { port } = server.address();
      server.close(() => resolve(port));
    });
  });
}

main(async () => {
  await setUp(['app']);
  if (!(await tryPort(CONSOLE_PORT))) throw new SetupError(`Port ${CONSOLE_PORT} is in use: stop what is using it.`);
  const apiPort = String(await tryPort(0));

  const serve = ['src/cli.ts', 'serve', ...process.argv.slice(2), '--port', apiPort];
  const env = { NODE_ENV: 'development', HOMEPILE_API_PORT: apiPort };
  const { code } = await Promise.race([
    run([...tool('tsx'), 'watch', '--clear-screen=false', ...serve], {
      env: { ...env, PUBLIC_URL: process.env.PUBLIC_URL ?? `http://127.0.0.1:${CONSOLE_PORT}` },
    }),
    run([...tool('vite'), '--clearScreen', 'false'], { env }),
  ]);
  stopAll();
  return code;
});
