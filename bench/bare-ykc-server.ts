// The server that YKC is measured against: it decodes each frame, answers those that Homepile answers, and stores nothing.
import { type AddressInfo, createServer } from 'node:net';
import type { Message } from '../src/wire/ykc-fields';
import { encodeYkcFrame, frameReader, type YkcFrame } from '../src/wire/ykc-frames';
import * as ykc from '../src/wire/ykc-messages';

function replyTo({ sequence, type, body }: YkcFrame): YkcFrame | undefined {
  function reply<Values>(message: Message<Values>, values: NoInfer<Partial<Values>> = {}): YkcFrame {
    return { sequence, type: message.type, body: message.encode(values) };
  }
  if (type === ykc.login.type) return reply(ykc.loginReply, ykc.login.decode(body));
  if (type === ykc.heartbeat.type) return reply(ykc.heartbeatReply, ykc.heartbeat.decode(body));
  if (type === ykc.record.type) return reply(ykc.recordReply, ykc.record.decode(body));
  ykc.realtime.decode(body);
  return undefined;
}

const server = createServer({ noDelay: true }, (socket) => {
  const reader = frameReader();
  socket.on('error', () => socket.destroy());
  socket.on('data', (chunk: Buffer) => {
    for (const frame of reader.push(chunk)) {
      const reply = replyTo(frame);
      if (reply) socket.write(encodeYkcFrame(reply, 'lowFirst'));
    }
  });
});

server.listen({ host: '127.0.0.1', port: 0, backlog: 16_384 }, () => {
  console.log(`YKC port ${(server.address() as AddressInfo).port}`);
});
