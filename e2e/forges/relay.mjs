import { once } from 'node:events';
import { createServer, request as send } from 'node:http';

/**
 * Stands between mam and a forge, and notes each exchange in `log`. For a request such as `POST /api/…`, `fault` can give
 * a status with headers to answer with, `cut` to drop it, `lose` to pass it on and drop the answer, or `truncate` to drop the answer's end.
 */
export async function startRelay(target) {
  const relay = { log: [], fault: () => undefined };
  const server = createServer((request, response) => {
    const line = `${request.method} ${request.url}`;
    const fault = relay.fault(line);
    if (fault === 'cut') return request.destroy();
    if (Array.isArray(fault)) return response.writeHead(...fault).end('{"message": "A fault"}');
    const onward = send(
      target + request.url,
      { method: request.method, headers: request.headers, agent: false },
      (answer) => {
        relay.log.push(`${line} ${answer.statusCode}`);
        if (fault === 'lose') return answer.resume().on('end', () => response.destroy());
        if (fault === 'truncate')
          return response.writeHead(200, { 'content-type': 'application/json' }).write('[', () => response.destroy());
        answer.pipe(response.writeHead(answer.statusCode, answer.headers));
      },
    );
    request.pipe(onward.on('error', () => response.destroy()));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return Object.assign(relay, {
    url: `http://127.0.0.1:${server.address().port}`,
    close: () => server.close().closeAllConnections(),
  });
}
