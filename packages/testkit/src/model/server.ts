import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { geminiRoute } from './gemini-requests.js';
import { type Outage, refusalIn, wrongKey } from './outages.js';
import { answer, type ModelRequest, readRequest } from './script.js';
import { encoderFor } from './wire-formats.js';

export interface ModelServer {
  /** `http://127.0.0.1:PORT`, with no path. */
  url: string;
  /** The only API key that it accepts, so that a lost login shows. */
  key: string;
  /** The name of its one model. */
  name: string;
  /** Every request that carried the key, oldest first. */
  requests: ModelRequest[];
  /** While this is true, no request is answered. */
  isPaused: boolean;
  /** While this is set, every request is refused. */
  outage: Outage | undefined;
  /** The requests that an outage has refused. They are not in `requests`. */
  refused: ModelRequest[];
  /** Can give another order in place of what a request holds, for a model that acts differently from turn to turn. */
  direct?(request: ModelRequest): string | undefined | Promise<string | undefined>;
  close(): Promise<void>;
}

const keyHeaders = ['authorization', 'x-api-key', 'x-goog-api-key'];

function sendJson(response: ServerResponse, status: number, body: object, headers = {}): void {
  response.writeHead(status, { 'content-type': 'application/json', ...headers }).end(JSON.stringify(body));
}

async function serve(model: ModelServer, request: IncomingMessage, response: ServerResponse): Promise<void> {
  const body = await text(request);
  const { pathname } = new URL(request.url ?? '/', model.url);
  if (pathname.endsWith('/models'))
    return sendJson(response, 200, { object: 'list', data: [{ id: model.name, object: 'model' }] });
  const encode = encoderFor(pathname);
  if (!encode || request.method !== 'POST') return sendJson(response, 404, { error: { message: 'no such route' } });
  if (!keyHeaders.some((header) => request.headers[header]?.includes(model.key))) {
    const denial = wrongKey(pathname);
    return sendJson(response, denial.status, denial.body);
  }

  const asked = readRequest(body);
  const refusal = refusalIn(model.outage, pathname, asked.words);
  (refusal ? model.refused : model.requests).push(asked);
  if (refusal) return sendJson(response, refusal.status, refusal.body, refusal.headers);
  const scripted = answer({ ...asked, newest: (await model.direct?.(asked)) ?? asked.newest });
  await sleep(scripted.delayMs, undefined, { ref: false });
  while (model.isPaused) await sleep(50, undefined, { ref: false });
  const { stream, model: name } = geminiRoute(pathname) ?? JSON.parse(body);
  const { whole, events } = encode(scripted, randomBytes(8).toString('hex'), name);
  if (!stream) return sendJson(response, 200, whole);
  response.writeHead(200, { 'content-type': 'text/event-stream' });
  for (const event of events) {
    if (event === '[DONE]') response.write(`data: ${event}\n\n`);
    else response.write(`${event.type ? `event: ${event.type}\n` : ''}data: ${JSON.stringify(event)}\n\n`);
  }
  response.end();
}

/** Serves the Anthropic Messages, OpenAI Responses, OpenAI Chat Completions and Gemini APIs on loopback, from a script. */
export async function startModelServer(): Promise<ModelServer> {
  const server = createServer((request, response) => {
    serve(model, request, response).catch((error) => sendJson(response, 400, { error: { message: String(error) } }));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const model: ModelServer = {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    key: `scripted-key-${randomBytes(12).toString('hex')}`,
    name: 'scripted-model',
    requests: [],
    isPaused: false,
    outage: undefined,
    refused: [],
    async close() {
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
  return model;
}
