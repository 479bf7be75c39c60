import { fileURLToPath } from 'node:url';

const here = (path) => fileURLToPath(new URL(path, import.meta.url));

export const parrot = {
  name: 'parrot',
  adapterDir: here('.'),
  program: here('parrot.js'),
  writeHome({ model, write }) {
    write('.parrot/login.json', { url: `${model.url}/v1`, key: model.key });
  },
  async startNew(terminal) {
    await terminal.enter('/clear');
    await terminal.waitFor(/^parrot>\s*$/);
  },
  async switchTo(terminal, { id, word }) {
    await terminal.enter(`/resume ${id}`);
    await terminal.waitFor(`I know ${word}`);
  },
  capabilities: ['fork'],
  confinement: { instructions: 'AGENTS.md', tools: ['bash'] },
  permission: { args: ['--ask'], dismiss: ['Escape'] },
  outside: { args: [], ready: /parrot>/ },
};
