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
    {
      name: 'only-the-landing-moves-a-base-or-pushes',
      comment: "publish.ts asks mayLand. merge.ts is the operator's own `mam merge`, and a claim is no branch.",
      severity: 'error',
      from: { path: core, pathNot: `${core}work/loops/(landing/(publish|merge)|issues/claims)\\.ts` },
      to: { path: `${core}git/(move-branch|push)\\.ts` },
    },
    {
      name: 'what-loops-use-does-not-use-them',
      severity: 'error',
      from: { path: anyOf(['work/backlog', 'work/forge', 'work/team']) },
      to: { path: anyOf(['work/loops', 'work/runs']) },
    },
    {
      name: 'runs-feed-loops',
      severity: 'error',
      from: { path: anyOf(['work/loops', 'work/jobs']) },
      to: { path: anyOf(['work/runs']) },
    },
    { name: 'no-cycles', severity: 'error', from: {}, to: { circular: true } },
  ],
  options: {
    // Without this, an import of types alone would not count.
    tsPreCompilationDeps: true,
    includeOnly: '^packages/[^/]+/(src|page)/',
  },
};
