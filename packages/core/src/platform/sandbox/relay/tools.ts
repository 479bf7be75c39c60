// An MCP server of shell and file tools for a worker. It only speaks the protocol: each file is opened by a command in the sandbox.
import { extname } from 'node:path';
import { StringDecoder } from 'node:string_decoder';
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import * as z from 'zod';
import { Excerpt } from '../../excerpt.js';
import { cut } from '../../quoting.js';
import { runInside, Tail } from './client.js';
import { channels } from './frames.js';
import type { WorkerPlace } from './place.js';
import { filesIn } from './place.js';

const place: WorkerPlace = JSON.parse(process.argv[2] ?? '');

const max = { fileBytes: 5_000_000, shownLength: 40_000, lines: 2000, seconds: 1800 };
const imageTypes: Record<string, string> = { '.png': 'png', '.jpg': 'jpeg', '.jpeg': 'jpeg', '.webp': 'webp' };

/** The agent tells its model that it works in the folder in which it has started. */
const inFolder = (text: string) => text.replaceAll(place.start, place.folder);

const said = (text: string) => ({ content: [{ type: 'text' as const, text }] });

/** Runs a script of this server's own on a file, and gives what it prints. */
async function onFile(script: string, path: string, input = ''): Promise<Buffer> {
  const [chunks, errors, tail] = [[] as Buffer[], new Excerpt(), new Tail()];
  const status = await runInside(place.socket, {
    args: ['-c', script, 'bash', inFolder(path)],
    cwd: place.folder,
    input: [Buffer.from(input)],
    signal: AbortSignal.timeout(60_000),
    onOutput(channel, data) {
      if (channel === channels.output) return chunks.push(data);
      tail.add(data);
      return errors.add(`${data}`);
    },
  });
  if (status !== 0) throw new Error(`${errors}\n${await tail.refusals(filesIn(place.own).profile)}`.trim());
  return Buffer.concat(chunks);
}

async function read(path: string): Promise<Buffer> {
  const content = await onFile(`head -c ${max.fileBytes + 1} -- "$1"`, path);
  if (content.length > max.fileBytes) throw new Error(`${path} is too large for this tool. Use the shell.`);
  return content;
}

const write = (path: string, text: string) => onFile('mkdir -p -- "$(dirname -- "$1")" && cat > "$1"', path, text);

const server = new McpServer({ name: 'mam', version: '1' });
const path = z.string().describe('Absolute, or relative to the project folder');

server.registerTool(
  'bash',
  {
    description:
      'Runs a bash command in the project folder, and gives its output. Each call has a new shell. Search with rg. A server started with `&` lasts for later calls.',
    inputSchema: {
      command: z.string(),
      timeout: z.number().optional().describe(`In seconds. The default is 600, and the most ${max.seconds}`),
    },
  },
  async ({ command, timeout = 600 }, { signal: cancelled }) => {
    const seconds = Math.min(Math.max(Math.ceil(timeout), 1), max.seconds);
    const [output, tail, decoder, end] = [new Excerpt(), new Tail(), new StringDecoder(), new AbortController()];
    const timer = setTimeout(() => end.abort(), seconds * 1000);
    cancelled.addEventListener('abort', () => end.abort());
    const status = await runInside(place.socket, {
      args: ['-c', `exec 2>&1; ${inFolder(command)}`],
      cwd: place.folder,
      signal: end.signal,
      onOutput(_, data) {
        tail.add(data);
        output.add(decoder.write(data));
      },
    });
    clearTimeout(timer);
    const shown = cut(`${output}`, max.shownLength);
    if (status === 0) return said(shown || '(no output)');
    const ending = end.signal.aborted ? `Ended after ${seconds} s.` : `Exit status ${status}.`;
    return said(`${shown}\n${await tail.refusals(filesIn(place.own).profile)}${ending}`);
  },
);

server.registerTool(
  'read',
  {
    description: `Reads a text file, up to ${max.lines} lines at a time, or shows an image.`,
    inputSchema: {
      path,
      offset: z.number().optional().describe('The first line, counted from 1'),
      limit: z.number().optional().describe('How many lines'),
    },
  },
  async ({ path, offset = 1, limit = max.lines }) => {
    const [content, type] = [await read(path), imageTypes[extname(path).toLowerCase()]];
    if (type) return { content: [{ type: 'image', data: content.toString('base64'), mimeType: `image/${type}` }] };
    const lines = `${content}`.split(/(?<=\n)/);
    let [next, shown] = [Math.max(Math.floor(offset), 1) - 1, ''];
    for (const end = Math.min(next + limit, lines.length); next < end && shown.length < max.shownLength; next++)
      shown += cut(lines[next] as string, max.shownLength);
    return said(
      next < lines.length ? `${shown}[${lines.length} lines. Go on at offset ${next + 1}.]` : shown || '(empty)',
    );
  },
);

server.registerTool(
  'write',
  { description: 'Creates or overwrites a file, and makes its folders.', inputSchema: { path, content: z.string() } },
  ({ path, content }) => write(path, content).then(() => said(`Wrote ${path}.`)),
);

/** A model may send several edits of one file at once. */
let editing: Promise<unknown> = Promise.resolve();

async function edit(path: string, before: string, after: string, isForAll = false) {
  const content = await read(path);
  const parts = `${content}`.split(before);
  if (!Buffer.from(`${content}`).equals(content)) throw new Error(`${path} is not UTF-8. Use the shell.`);
  if (!before || parts.length === 1) throw new Error(`old_string is not in ${path}. It must match exactly.`);
  if (parts.length > 2 && !isForAll)
    throw new Error(`old_string is in ${path} ${parts.length - 1} times. Give more of it, or set replace_all.`);
  await write(path, parts.join(after));
  return said(`Edited ${path}.`);
}

server.registerTool(
  'edit',
  {
    description: 'Replaces exact text in a file. The text must occur once, unless replace_all is set.',
    inputSchema: { path, old_string: z.string(), new_string: z.string(), replace_all: z.boolean().optional() },
  },
  ({ path, old_string, new_string, replace_all }) => {
    const edited = editing.then(() => edit(path, old_string, new_string, replace_all));
    editing = edited.catch(() => undefined);
    return edited;
  },
);

// This shows mam that the agent has taken these tools.
await onFile(':', '');
process.stdin.on('end', () => process.exit());
await server.connect(new StdioServerTransport());
