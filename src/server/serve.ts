import { setFlagsFromString } from 'node:v8';
import { createServer } from './app';
import { runDemoFleet, seedDemo } from './demo/demo';
import { isLoopback } from './platform/addresses';
import { VERSION } from './platform/package-files';
import type { Settings } from './platform/settings';
import { DEMO_PASSWORD } from './wiring/first-start';

/** `homepile serve`: runs until it is told to stop. */
export async function serve(settings: Settings): Promise<void> {
  // On a large machine V8 lets garbage grow to three times what is in use, which a reconnecting fleet soon makes.
  setFlagsFromString('--heap-growing-percent=50');
  // A batch keeps its objects alive, and a small young heap would copy them many times. Its ceiling stays the same.
  setFlagsFromString('--semi-space-growth-factor=16');
  const server = await createServer(settings);
  // Said before listening, which can still fail: the password is stored by now, and would be lost.
  if (server.adminPassword)
    console.log(`Sign in as admin with the password ${server.adminPassword} (shown only this once)`);
  try {
    if (settings.demo) await seedDemo(server.app, console.log);
    const url = await server.listen();
    // The listeners stay, because a terminal and npm each pass on the same Ctrl-C, and the second would cut this short.
    const told = new Promise((resolve) => process.on('SIGINT', resolve).on('SIGTERM', resolve));
    const demo = settings.demo ? await runDemoFleet(server.app, `${url.replace(/^http/, 'ws')}/ocpp`) : undefined;
    announce(settings, url, server.app.ykcPort());
    await told;
    await demo?.stop();
  } finally {
    await server.close();
  }
}

function announce(
  { publicUrl, host, dataDir, databaseUrl, demo, adminPassword }: Settings,
  url: string,
  ykcPort: number | undefined,
): void {
  const address = publicUrl ?? url;
  console.log(`Homepile ${VERSION} is ready`);
  console.log(`  Console  ${address}/`);
  console.log(`  Piles    ${address.replace(/^http/, 'ws')}/ocpp/<code>`);
  if (ykcPort) console.log(`  YKC      port ${ykcPort}`);
  console.log(`  Data     ${databaseUrl ? 'PostgreSQL' : dataDir}`);
  if (demo)
    console.log(
      `  Sign in  admin, editor, installer, maker, auditor or test, with ${adminPassword ? 'ADMIN_PASSWORD' : DEMO_PASSWORD}`,
    );
  if (isLoopback(host) && !publicUrl)
    console.log('Only this machine can connect. To let real piles in, set HOST=0.0.0.0');
}
