/** The folders of core, lowest first. Each may import only those before it. docs/architecture.md says what each is for. */
export const layers = ['platform', 'adapter', 'store', 'git', 'sessions', 'work', 'supervisor', 'api'];

const core = '^packages/core/src/';
const anyOf = (folders) => `${core}(${folders.join('|')})/`;

export default {
  forbidden: [
    ...layers.map((layer, index) => ({
      name: `${layer}-imports-only-earlier-layers`,
      severity: 'error',
      from: { path: anyOf([layer]) },
      to: { path: core, pathNot: anyOf(layers.slice(0, index + 1)) },
    })),
    {
      name: 'every-file-is-in-a-layer',
      severity: 'error',
      from: { path: core },
      to: { path: core, pathNot: anyOf(layers) },
    },
    { name: 'no-cycles', severity: 'error', from: {}, to: { circular: true } },
  ],
  options: {
    // Without this, an import of types alone would not count.
    tsPreCompilationDeps: true,
    includeOnly: '^packages/[^/]+/(src|page)/',
  },
};
