import { createHash, timingSafeEqual } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { MamError, operationsByName, type Workspace } from '@multi-agent-mux/core';
import { Hono } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { secureHeaders } from 'hono/secure-headers';
import type { Offer } from './offered.js';
import { offered } from './offered.js';

export interface Backend {
  workspace: Workspace;
  /** Checks the arguments against the table of operations, and runs the operation. */
  call(workspace: Workspace, name: string, args: unknown[]): unknown;
}

/** Room for the largest task, even if JSON escapes much of it. */
const maxBodyBytes = 256 * 1024;
/** Not every change is an event, so a wait for one ends after this. */
const heartbeatMs = 3000;

const files = {
  '/page.js': 'text/javascript',
  '/page.css': 'text/css',
  '/icon.svg': 'image/svg+xml',
  '/index.html': 'text/html',
};

const own = ["'self'"];
const none = ["'none'"];
const contentSecurityPolicy = {
  ...{ defaultSrc: none, baseUri: none, formAction: none, frameAncestors: none },
  ...{ scriptSrc: own, styleSrc: own, imgSrc: own, connectSrc: own },
  requireTrustedTypesFor: ["'script'"],
};

const refusal = (message: string, hint: string) => ({ error: new MamError('not-permitted', message, hint).toJSON() });

const digestOf = (text: string) => createHash('sha256').update(text).digest();

/** Throws unless the page may make this call. */
function argumentsFor(name: string, given: unknown): unknown[] {
  const offer: Offer | undefined = Object.hasOwn(offered, name) ? Object(offered)[name] : undefined;
  if (!offer || !Array.isArray(given))
    throw new MamError('usage', `The page cannot call ${name} like that.`, 'Reload it.');
  const count = Object.keys(operationsByName.get(name)?.args ?? {}).length;
  const options = Object(given[count]);
  const other = Object.keys(options).find((key) => !offer.options?.includes(key));
  if (other !== undefined)
    throw new MamError('not-permitted', `The page cannot give ${other}.`, 'Use the mam command for that.');
  return [...Array.from({ length: count }, (_, index) => given[index]), { ...options, ...offer.fixed }];
}

/** The `seq` of the latest event, once that is another than `after` or a moment has passed. */
async function nextEvent(workspace: Workspace, after: number | undefined, gone: AbortSignal): Promise<number> {
  if (after !== undefined) {
    const over = new AbortController();
    const timer = setTimeout(() => over.abort(), heartbeatMs);
    gone.addEventListener('abort', () => over.abort());
    for await (const _ of workspace.streamEvents({ after, follow: true, signal: over.signal })) break;
    clearTimeout(timer);
  }
  return (await workspace.events({ last: 1 }))[0]?.seq ?? 0;
}

export function appFor({ workspace, call }: Backend, portOf: () => number): Hono {
  const app = new Hono();
  app.use(secureHeaders({ contentSecurityPolicy, strictTransportSecurity: false }));
  app.use(async ({ req, json, header }, next) => {
    header('cache-control', 'no-store');
    // They are read each time, so that a renewed secret holds at once.
    const { secret, publicUrl } = await workspace.page();
    const origins = [`http://127.0.0.1:${portOf()}`, `http://localhost:${portOf()}`, ...(publicUrl ? [publicUrl] : [])];
    const [host, origin] = [req.header('host'), req.header('origin')];
    if (!origins.some((it) => new URL(it).host === host) || (origin !== undefined && !origins.includes(origin)))
      return json(
        refusal('This is not an address of the page.', 'Name your tunnel with `mam web --public-url URL`.'),
        403,
      );
    const isKnown = timingSafeEqual(digestOf(req.header('authorization') ?? ''), digestOf(`Bearer ${secret}`));
    if (req.path.startsWith('/api/') && !isKnown)
      return json(
        refusal('This browser does not have the secret.', 'Run `mam web`, and open the address that it prints.'),
        401,
      );
    return next();
  });

  app.get('/api/changes', async ({ req, json }) => {
    const after = req.query('after');
    return json({
      seq: await nextEvent(workspace, after ? Number(after) || 0 : undefined, req.raw.signal),
      workspace: workspace.root,
    });
  });
  const limited = bodyLimit({
    maxSize: maxBodyBytes,
    onError: ({ json }) => json(refusal('That text is too long.', 'Shorten it.'), 413),
  });
  app.post('/api/:name', limited, async ({ req, json }) => {
    const name = req.param('name');
    const args = argumentsFor(name, await req.json().catch(() => undefined));
    return json({ result: ((await call(workspace, name, args)) ?? null) as object | null });
  });
  app.onError((error, { json }) => json({ error: MamError.from(error).toJSON() }, 400));

  for (const [path, type] of Object.entries(files)) {
    // They are read once, so that an upgrade does not mix two versions.
    const text = readFileSync(new URL(`./page${path}`, import.meta.url), 'utf8');
    const paths = type === 'text/html' ? ['/', '/night', '/add', '/sessions', '/sessions/:name', '/loops/:id'] : [path];
    app.on('GET', paths, ({ body }) => body(text, 200, { 'content-type': `${type}; charset=utf-8` }));
  }
  return app;
}
