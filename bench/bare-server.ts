// The server that Homepile is measured against: it reads each OCPP call and answers it, and checks and stores nothing.
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { WebSocketServer } from 'ws';

const http = createServer();
let transactionId = 0;

new WebSocketServer({ server: http }).on('connection', (socket) => {
  socket.on('message', (data) => {
    const [, id, action] = JSON.parse(data.toString());
    const reply = action === 'StartTransaction' ? { transactionId: ++transactionId } : {};
    socket.send(JSON.stringify([3, id, reply]));
  });
});

http.listen({ host: '127.0.0.1', port: 0, backlog: 16_384 }, () => {
  console.log(`Console http://127.0.0.1:${(http.address() as AddressInfo).port}/`);
});
