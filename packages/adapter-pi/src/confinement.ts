import { join } from 'node:path';
import type { ConfinedLaunch, HomeContext, LaunchContext, WorkerSandbox } from '@multi-agent-mux/core/adapter';
import { takeFlag } from '@multi-agent-mux/core/adapter';
import { launch } from './launch.js';

const withoutOthers = ['approve', 'extensions', 'mcp', 'skills', 'prompt-templates', 'context-files'];

export const guidance = ({ realHome }: HomeContext) => ({
  instructions: ['AGENTS.md', 'CLAUDE.md'].map((name) => join(realHome, name)),
  skills: [join(realHome, 'skills')],
});

/** It keeps its own tools, which an extension moves into the sandbox. */
export async function launchConfined(context: LaunchContext, sandbox: WorkerSandbox): Promise<ConfinedLaunch> {
  const args = [...context.args];
  for (const flag of ['--tools', '-t']) takeFlag(args, flag);
  const confining = [
    ...withoutOthers.map((name) => `--no-${name}`),
    ...['--extension', join(context.runDir, 'tools.mjs'), '--tools', 'read,bash,edit,write'],
  ];
  const plain = await launch({ ...context, cwd: sandbox.folder, trust: false, args: [...args, ...confining] });
  const source = `import * as factories from '@earendil-works/pi-coding-agent';
import { registerTools } from ${JSON.stringify(new URL('sandbox-tools.js', import.meta.url).href)};
export default (pi) => registerTools(pi, factories, ${JSON.stringify(sandbox)});
`;
  return { ...plain, files: { ...plain.files, 'tools.mjs': source }, startsInFolder: true };
}
