import { execFile } from 'node:child_process';
import { promisify } from 'node:util';

/** A line for each command, flag, choice and environment variable that a built `cli.js` offers in its help. */
export async function commandLineOf(cli: string): Promise<string[]> {
  const helpOf = async (...words: string[]): Promise<string> =>
    (await promisify(execFile)(process.execPath, [cli, ...words, '--help'], { env: {} })).stdout;
  const overview = await helpOf();
  const names = entriesUnder('Commands', overview).map((entry) => entry.replace(/ .*/, ''));
  const helps = await Promise.all(names.filter((name) => name !== 'help').map((name) => helpOf(name)));
  return [overview, ...helps].flatMap(offersIn);
}

export function offersIn(help: string): string[] {
  const [, command = '', usage = ''] = /^Usage: ([\w -]*\w)(.*)/.exec(help) ?? [];
  const argumentsOffered = usage.replace('[options]', '').match(/[<[]/g) ?? [];
  const options = entriesUnder('Options', help).flatMap((entry) => {
    const [, names = '', value] = /^((?:-\w, )?--[\w-]+)( <)?/.exec(entry) ?? [];
    const variable = /\benv: (\w+)/.exec(entry)?.[1];
    const choices = /choices: ((?:"[^"]*"(?:, )?)+)/.exec(entry)?.[1]?.match(/"[^"]*"/g) ?? [];
    const forms = [value ? ' <value>' : '', ...choices.map((choice) => ` ${choice}`)];
    if (variable) forms.push(` from ${variable}`);
    return names.split(', ').flatMap((flag) => forms.map((form) => flag + form));
  });
  return [
    `needs ${argumentsOffered.filter((bracket) => bracket === '<').length} arguments`,
    ...argumentsOffered.map((_, index) => `takes argument ${index + 1}`),
    ...options,
  ].map((offer) => `${command} ${offer}`);
}

/** The entries of one section of a help text, each with its wrapped lines joined. */
function entriesUnder(heading: string, help: string): string[] {
  const section = help.split(`\n${heading}:\n`)[1]?.split('\n\n')[0] ?? '';
  return section
    .replace(/\n {3,}/g, ' ')
    .split('\n')
    .map((line) => line.trim())
    .filter(Boolean);
}
