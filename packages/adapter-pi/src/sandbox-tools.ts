// This file runs inside pi, where mam's packages cannot be imported.
import { execFile } from 'node:child_process';
import { extname } from 'node:path';
import type { WorkerSandbox } from '@multi-agent-mux/core/adapter';

type Factory = (cwd: string, options: object) => object;

/** What pi exports for extensions. */
export type ToolFactories = Record<`create${'Bash' | 'Read' | 'Write' | 'Edit'}Tool`, Factory>;

const imageTypes: Record<string, string> = { '.png': 'png', '.jpg': 'jpeg', '.jpeg': 'jpeg', '.webp': 'webp' };

/** Gives pi its own four tools again, with each file opened by a command in the sandbox. */
export async function registerTools(
  pi: { registerTool(tool: object): void },
  factories: ToolFactories,
  { folder, shell }: WorkerSandbox,
): Promise<void> {
  const onFile = (script: string) => (path: string, input?: unknown) =>
    new Promise<Buffer>((resolve, reject) => {
      const options = { encoding: 'buffer', maxBuffer: 50_000_000, timeout: 60_000 } as const;
      const child = execFile(shell, ['-c', script, 'bash', path], options, (error, stdout, stderr) =>
        error ? reject(new Error(`${stderr}`.trim() || error.message)) : resolve(stdout),
      );
      child.stdin?.on('error', () => undefined).end(typeof input === 'string' ? input : '');
    });
  const operations = {
    readFile: onFile('cat -- "$1"'),
    writeFile: onFile('cat > "$1"'),
    mkdir: onFile('mkdir -p -- "$1"'),
    // Reading the file says what is wrong with it.
    access: async () => undefined,
    detectImageMimeType: async (path: string) => imageTypes[extname(path)] && `image/${imageTypes[extname(path)]}`,
  };
  pi.registerTool(factories.createBashTool(folder, { shellPath: shell }));
  for (const name of ['Read', 'Write', 'Edit'] as const)
    pi.registerTool(factories[`create${name}Tool`](folder, { operations }));
  // This shows mam that pi has taken these tools.
  await onFile(':')('');
}
