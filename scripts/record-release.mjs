import { install } from './setup.mjs';
import { main, run } from './shell.mjs';

main(async () => {
  await install();
  const recorder = 'src/server/testing/releases/recorder/record.ts';
  return (await run([process.execPath, '--import', 'tsx', recorder, ...process.argv.slice(2)])).code;
});
