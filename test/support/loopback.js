import { once } from 'node:events';
import { createServer } from 'node:http';

/** A real HTTP server on a free loopback port, which remembers what it was asked. */
export async function serve(respond) {
  const requests = [];
  const server = createServer((request, response) => {
    requests.push({ url: request.url, headers: request.headers });
    respond(request, response);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    requests,
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}

export const answer =
  (status, body = '', headers = {}) =>
  (_request, response) =>
    response.writeHead(status, headers).end(body);

export const neverAnswer = () => {};

export function stallMidway(_request, response) {
  response.writeHead(200, { 'content-length': 1000 }).write('{"half":');
}

export function cutOffMidway(request, response) {
  response.writeHead(200, { 'content-length': 1000 });
  response.write('{"half":', () => request.socket.destroy());
}

/** Each responder in turn, and the last one from then on. */
export function inTurn(...responders) {
  return (request, response) =>
    (responders.length > 1 ? responders.shift() : responders[0])(request, response);
}
