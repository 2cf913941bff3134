#!/usr/bin/env node
import { resolve } from 'node:path';
import { Command, Option } from 'commander';
import { VERSION } from './server/platform/package-files';
import { readSettings, SETTINGS, variableOf } from './server/platform/settings';
import { StartupError } from './server/platform/startup-error';
import { simulateCommand } from './simulator/command';

const STORE_SETTINGS = ['dataDir', 'databaseUrl'];

/** Gives a command settings, each as a flag that falls back on its environment variable. */
function withSettings(command: Command, names = Object.keys(SETTINGS)): Command {
  for (const [name, { about }] of Object.entries(SETTINGS).filter(([each]) => names.includes(each))) {
    const variable = variableOf(name);
    command.addOption(new Option(`--${variable.toLowerCase().replaceAll('_', '-')} <value>`, about).env(variable));
  }
  return command.option('--demo', 'use separate sample data, with simulated piles charging');
}

function explain(outcome: string): (error: unknown) => never {
  return (error) => {
    throw error instanceof StartupError ? error : new StartupError(outcome, error);
  };
}

const program = new Command('homepile').description('Back office for personal EV charging piles').version(VERSION);

withSettings(program.command('serve'))
  .description('serve the console, the API and the pile sockets')
  .action(async (typed) => {
    const settings = readSettings(typed);
    const { serve } = await import('./server/serve');
    await serve(settings);
  });

withSettings(program.command('reset-password'))
  .description(
    'give an account a new password, remove its second factor, enable it and sign it out; the server may be running',
  )
  .argument('[username]', 'the account', 'admin')
  .option('--password <value>', 'the new password (default: random, printed once)')
  .option('--any-address', "empty the security policy's list of administrators' addresses")
  .action(async (username: string, { password, anyAddress, ...typed }) => {
    const { resetPassword } = await import('./server/features/accounts/reset-password');
    const done = await resetPassword(readSettings(typed), username, { password, anyAddress });
    console.log(
      password ? `${username} has the new password` : `Sign in as ${username} with the password ${done.password}`,
    );
    if (done.hadSecondFactor) console.log('Two-step verification is off: enrol again in the personal centre');
    if (done.adminAddresses.length)
      console.log(`Administrators can sign in only from ${done.adminAddresses.join(', ')}. --any-address lifts that`);
  });

withSettings(program.command('backup'), STORE_SETTINGS)
  .description('write the whole store to one file; the server may be running')
  .argument('<file>', 'a name that is not taken')
  .option('--encrypt-to <key>', 'an age public key (age1…), whose secret key alone will open the backup')
  .action(async (file: string, { encryptTo, ...typed }) => {
    const { backUp } = await import('./server/platform/backup/backup');
    await backUp(readSettings(typed), resolve(file), encryptTo).catch(explain('The backup failed'));
    console.log(`Backed up to ${resolve(file)}`);
  });

withSettings(program.command('restore'), STORE_SETTINGS)
  .description('put a backup into DATA_DIR, or into the empty database at DATABASE_URL')
  .argument('<file>', 'made by homepile backup, from either kind of store')
  .option('--replace', 'set aside the store that DATA_DIR holds')
  .option('--identity <file>', 'the file with the secret key of an encrypted backup')
  .action(async (file: string, { replace, identity, ...typed }) => {
    const { restore } = await import('./server/platform/backup/restore');
    const aside = await restore(readSettings(typed), resolve(file), { replace, identity }).catch(
      explain('The restore failed'),
    );
    console.log(aside ? `Restored. The store that was there is now ${aside}` : 'Restored');
  });

withSettings(program.command('copy-to-postgres'), STORE_SETTINGS)
  .description('copy the SQLite store in DATA_DIR into the empty database at DATABASE_URL')
  .action(async (typed) => {
    const { copyToPostgres } = await import('./server/platform/backup/restore');
    const rows = await copyToPostgres(readSettings(typed)).catch(explain('Nothing was copied'));
    console.log(`Copied ${rows} rows. Start the server with this DATABASE_URL; DATA_DIR is as it was`);
  });

program.addCommand(simulateCommand());

try {
  await program.parseAsync();
} catch (error) {
  if (!(error instanceof StartupError)) throw error;
  console.error(error.message);
  process.exitCode = 1;
}
