import { createHash, timingSafeEqual } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { MamError, type Workspace } from '@multi-agent-mux/core';
import { Hono } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { compress } from 'hono/compress';
import { secureHeaders } from 'hono/secure-headers';
import { getMimeType } from 'hono/utils/mime';
import { type Backend, callerFor } from './calls.js';

/** Room for the largest task, even if JSON escapes much of it. */
const maxBodyBytes = 256 * 1024;
/** Not every change is an event, so a wait for one ends after this. */
const heartbeatMs = 3000;

const own = ["'self'"];
const none = ["'none'"];
const contentSecurityPolicy = {
  ...{ defaultSrc: none, baseUri: none, formAction: none, frameAncestors: none },
  ...{ scriptSrc: own, styleSrc: own, imgSrc: own, connectSrc: own },
  requireTrustedTypesFor: ["'script'"],
};

const refusal = (message: string, hint: string) => ({ error: new MamError('not-permitted', message, hint).toJSON() });

const digestOf = (text: string) => createHash('sha256').update(text).digest();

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

export function appFor(backend: Backend, portOf: () => number): Hono {
  const [app, { workspace }, answer] = [new Hono(), backend, callerFor(backend)];
  app.use(compress());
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
    const given = await req.json().catch(() => undefined);
    const reply = await answer(req.param('name'), given, req.header('idempotency-key'));
    return json(reply as object, reply.error ? 400 : 200);
  });
  app.onError((error, { json }) => json({ error: MamError.from(error).toJSON() }, 400));

  // They are read once, so that an upgrade does not mix two versions.
  const folder = new URL('./page/', import.meta.url);
  const files = new Map(readdirSync(folder).map((name) => [name, readFileSync(new URL(name, folder), 'utf8')]));
  app.get('*', ({ req, body, notFound }) => {
    // The page knows its own views, and says so if an address is none of them.
    const name = req.header('accept')?.includes('text/html') ? 'index.html' : req.path.slice(1) || 'index.html';
    const text = files.get(name);
    return text === undefined ? notFound() : body(text, 200, { 'content-type': getMimeType(name) as string });
  });
  return app;
}
