import { once } from 'node:events';
import type { Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { createAdaptorServer } from '@hono/node-server';
import { MamError } from '@multi-agent-mux/core';
import { renderANSI } from 'uqr';
import { appFor } from './app.js';
import type { Backend } from './calls.js';

export interface PageServer {
  port: number;
  close(): Promise<void>;
}

/** Serves a workspace's page on loopback. Unless `port` is needed, it takes a free one if that is in use. */
export async function startPage({
  port,
  isPortNeeded,
  ...backend
}: Backend & { port: number; isPortNeeded: boolean }): Promise<PageServer> {
  const portOf = () => (server.address() as AddressInfo).port;
  const server = createAdaptorServer({ fetch: appFor(backend, portOf).fetch, overrideGlobalObjects: false }) as Server;
  try {
    await once(server.listen(port, '127.0.0.1'), 'listening');
  } catch (error) {
    if (!isPortNeeded && port !== 0) return startPage({ ...backend, port: 0, isPortNeeded });
    throw new MamError(
      'refused',
      `The page cannot listen on port ${port}: ${(error as Error).message}.`,
      'Choose another with --port.',
    );
  }
  return {
    port: portOf(),
    async close() {
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
}

/** In black and white, whatever the colours of the terminal. */
export const qrCodeOf = (text: string) => renderANSI(text, { ecc: 'L', border: 2 });
