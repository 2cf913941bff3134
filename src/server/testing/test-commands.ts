import { vi } from 'vitest';
import { type Command, listCommands, sendCommand } from '../../contract/commands/commands';
import type { InputOf } from '../../contract/kernel/endpoint';
import type { Client } from './test-server';

/** Sends a command, and resolves once its pile has answered or failed to. */
export async function outcomeOf(client: Client, { code }: { code: string }, request: object): Promise<Command> {
  const { id } = await client.call(sendCommand, { code, ...request } as InputOf<typeof sendCommand>);
  return vi.waitFor(
    async () => {
      const [command] = (await client.call(listCommands, { id })).list;
      if (!command || command.status === 'queued' || command.status === 'sent') throw new Error('No outcome yet');
      return command;
    },
    { timeout: 20_000, interval: 20 },
  );
}
