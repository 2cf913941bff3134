import { install } from './setup.mjs';
import { main, run, say, tool } from './shell.mjs';

main(async () => {
  await install();
  const checks = {
    lint: [...tool('@biomejs/biome', 'biome'), 'check', '--error-on-warnings', '.'],
    types: tool('typescript-native', 'tsc'),
    'import and layout rules': [process.execPath, 'scripts/layout.mjs'],
    'unused code': tool('knip'),
  };
  // All of them run, so that one round shows everything that there is to mend.
  const failed = [];
  for (const [name, command] of Object.entries(checks)) {
    say(`Checking ${name}…`);
    if ((await run(command)).code !== 0) failed.push(name);
  }
  say(failed.length ? `Failed: ${failed.join(', ')}` : 'All checks passed');
  return failed.length ? 1 : 0;
});
